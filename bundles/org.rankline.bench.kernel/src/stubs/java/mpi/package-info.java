/**
 * The signatures that the kernel calls in Open MPI's Java bindings, for the compiler only. They are
 * never packaged: an mpi.jar belongs to one version of Open MPI. Declare no constant here, as javac
 * would copy its value into the kernel.
 */
package mpi;
