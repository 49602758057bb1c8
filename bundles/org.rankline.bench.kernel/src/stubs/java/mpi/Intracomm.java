package mpi;

/** Compile-time stand-in. */
public class Intracomm extends Comm {}
