package org.rankline.trace.formats.recording.symbols;

import java.util.regex.Pattern;

/** Whose code a binary or a function is. */
enum Role {
  RECORDER("librankline-trace"),
  MPI(
      "libmpi(ch)?(_\\w+|fort|cxx|f90|\\+\\+)?(-gfortran)?|lib(fmpich|mpl|opa)\\w*|mca_\\w+"
          + "|libmca_\\w+|libopen-(pal|rte)|libpmi\\w*|libprrte|libevent\\w*|libhwloc"
          + "|libuc[cmpst](_\\w+)?|libfabric|libpsm\\w*|libibverbs"),
  OPENMP("lib(gomp|omp|iomp5|nvomp|craymp)(-\\p{XDigit}+)?"),
  OPENBLAS("lib(scipy_)?openblas[\\w-]*"),

  /** Where a process or thread starts, and where it makes its system calls. */
  LIBC("lib(c|pthread|rt|dl)(-\\d+)?|ld(-[\\w-]+|64)?|\\[vdso]"),
  SYSTEM(
      "lib(m|mvec|stdc\\+\\+|c\\+\\+(abi)?|gcc_s|gfortran|quadmath|atomic|unwind|ffi)(-\\w+)?"
          + "|lib(ifcore(mt)?|ifport|imf|svml|intlc|irc|flang(rti)?|nvf|[altu]+b?san)"
          + "|(lib)?python\\d*|lib(jvm|jli|java)"),
  PROGRAM("");

  private static final Pattern PYTHON_LIBRARY = Pattern.compile("/lib(64)?/python\\d|^<frozen ");
  private static final Pattern SYSTEM_HEADER =
      Pattern.compile(
          "^/usr/include/|/include/c\\+\\+/|/lib(64)?/(gcc|clang)/|/sysroot/usr/include/"
              + "|^/usr/lib.*/include/|/ompi/mpi/cxx/|/mpicxx\\.h$");

  /** Of a file's name up to its first dot. */
  private final Pattern stem;

  Role(String stem) {
    this.stem = Pattern.compile(stem);
  }

  static Role of(Binary binary) {
    String name = binary.name();
    String stem = name.contains(".") ? name.substring(0, name.indexOf('.')) : name;
    if (binary.path().contains("/mpi4py/")) {
      return MPI;
    } else if (binary.isLibrary() || stem.startsWith("python") || stem.startsWith("[")) {
      for (Role role : values()) {
        if (role.stem.matcher(stem).matches()) {
          return role;
        }
      }
    }
    return isPythonLibrary(binary.path()) || name.equals("java") ? SYSTEM : PROGRAM;
  }

  /** Whether it is of the standard library, or of an installed package. */
  static boolean isPythonLibrary(String path) {
    return PYTHON_LIBRARY.matcher(path).find();
  }

  /** Whether code within a program came from the compiler's or the system's headers. */
  static boolean isFromSystemHeader(Symbol symbol) {
    return symbol.function().startsWith("std::")
        || symbol.function().startsWith("__gnu_cxx::")
        || SYSTEM_HEADER.matcher(symbol.source().file()).find();
  }
}
