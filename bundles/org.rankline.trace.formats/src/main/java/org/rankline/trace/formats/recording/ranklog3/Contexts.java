package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.rankline.trace.SourceLine;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.symbols.Addresses;
import org.rankline.trace.formats.recording.symbols.Binary;
import org.rankline.trace.formats.recording.symbols.Code;
import org.rankline.trace.formats.recording.symbols.CodeMap;
import org.rankline.trace.formats.recording.symbols.Stacks;

/**
 * Reads the modules and contexts among a rank's definitions. They are read once for their addresses
 * and again for their frames, so that no rank's are kept in between.
 */
final class Contexts {
  static final int CONTEXT = 38;

  private static final int MODULE = 37;
  private static final int GENERATED = 1;
  private static final int NAMED = 2;

  private Contexts() {}

  static void findAddresses(Pieces definitions, Addresses addresses) throws IOException {
    Map<Integer, Set<Long>> modules = new HashMap<>();
    Definitions.each(
        definitions,
        (type, in) -> {
          if (type == MODULE) {
            modules.put(in.count(), addresses.in(binary(in)));
          } else if (type == CONTEXT) {
            in.count();
            in.count();
            Set<Long> inModule = modules.get(in.count());
            if (inModule != null) {
              inModule.add(in.unsigned());
            }
          }
        });
  }

  static void read(Pieces definitions, CodeMap codes, Stacks stacks) throws IOException {
    Map<Integer, LongFunction<Code>> modules = new HashMap<>();
    try {
      Definitions.each(
          definitions,
          (type, in) -> {
            if (type == MODULE) {
              modules.put(in.count(), codes.of(binary(in)));
            } else if (type == CONTEXT) {
              stacks.add(in.count(), in.count(), code(in, modules));
            }
          });
    } finally {
      stacks.complete();
    }
  }

  private static Binary binary(Operands in) throws DamageException {
    String path = Definitions.text(in);
    String buildId = HexFormat.of().formatHex(in.bytes());
    return in.hasMore()
        ? new Binary(path, buildId, in.unsigned(), in.unsigned())
        : new Binary(path, buildId, 0, 0);
  }

  private static Code code(Operands in, Map<Integer, LongFunction<Code>> modules)
      throws DamageException {
    int number = in.count();
    long address = in.unsigned();
    LongFunction<Code> module = modules.get(number);
    if (module != null) {
      return module.apply(address);
    } else if (number != 0) {
      throw in.damage("a frame lies in a module that is not defined");
    } else if (address == NAMED) {
      return Code.named(Definitions.text(in), new SourceLine(Definitions.text(in), in.count()));
    }
    return address == GENERATED ? Code.GENERATED : Code.CUT;
  }
}
