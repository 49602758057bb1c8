package mpi;

/** Compile-time stand-in. */
public final class Op {}
