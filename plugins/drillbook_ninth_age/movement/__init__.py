"""Move manoeuvres: advancing, marching, reforming and pivoting, and the spacing they keep."""
