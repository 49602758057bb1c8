package org.rankline.trace.service.source;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The names along a path, which may be that of another operating system. */
record PathNames(List<String> names) {
  /** Takes either slash as a separator, and works out {@code .} and {@code ..}. */
  static PathNames of(String path) {
    List<String> names = new ArrayList<>();
    for (String name : path.split("[/\\\\]")) {
      if (name.equals("..")) {
        if (!names.isEmpty()) {
          names.remove(names.size() - 1);
        }
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return new PathNames(names);
  }

  int size() {
    return names.size();
  }

  /** Empty if there are no names. */
  String fileName() {
    return names.isEmpty() ? "" : names.get(size() - 1);
  }

  /** How many names both begin with. */
  int commonStart(PathNames other) {
    int count = 0;
    while (count < Math.min(size(), other.size())
        && names.get(count).equals(other.names.get(count))) {
      count++;
    }
    return count;
  }

  /** How many names both end with. */
  int commonEnd(PathNames other) {
    int count = 0;
    while (count < Math.min(size(), other.size())
        && names.get(size() - 1 - count).equals(other.names.get(other.size() - 1 - count))) {
      count++;
    }
    return count;
  }

  /** The file that the names from this index on lead to from a folder, if there is one. */
  Optional<Path> fileIn(Path folder, int from) {
    try {
      Path file = folder;
      for (String name : names.subList(from, size())) {
        file = file.resolve(name);
      }
      return Optional.of(file).filter(Files::isRegularFile);
    } catch (InvalidPathException notOnThisSystem) {
      return Optional.empty();
    }
  }
}
