"""The public interface as a C header and a table of function pointers."""
