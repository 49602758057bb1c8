package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.hangs.RankSet;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.service.AnalysisRequest.SumWaits;
import org.rankline.trace.service.TimelineRequest.DrawFrame;
import org.rankline.trace.service.local.LocalTraces;

/** Requests and answers could be sent to another process, and the front ends hold no index. */
class PlainValuesTest {
  private static final String INDEX = "org.rankline.trace.index.";
  private static final Set<Class<?>> SIMPLE =
      Set.of(
          String.class,
          Integer.class,
          Long.class,
          Double.class,
          Boolean.class,
          BitSet.class,
          RankSet.class,
          Instant.class,
          OptionalLong.class,
          OptionalInt.class);
  private static final Set<Class<?>> CONTAINERS =
      Set.of(List.class, Set.class, Map.class, SortedMap.class, Optional.class);
  private static final Pattern IMPORT =
      Pattern.compile(
          "(?m)^import (org\\.rankline\\.trace\\.(?:analysis|render|export|service)[a-z.]*\\.[A-Z][\\w.]*);");

  private record WithClosure(List<Optional<Runnable>> work) {}

  private record WithIndex(Map<String, DrawableKind[]> tables) {}

  private record WithAnalysis(Analysis analysis) {}

  @Test
  void everyRequestAndItsAnswerArePlain() {
    List<Class<?>> requests = kindsOf(Request.class).toList();
    assertTrue(requests.containsAll(List.of(DrawFrame.class, SumWaits.class)));
    for (Class<?> request : requests) {
      Type answer =
          ((ParameterizedType) request.getGenericInterfaces()[0]).getActualTypeArguments()[0];
      assertEquals(List.of(), faults(request), request.getName());
      assertEquals(List.of(), faults(answer), "the answer of " + request.getName());
    }
    for (RecordComponent part : Answer.class.getRecordComponents()) {
      assertTrue(part.getName().equals("value") || faults(part.getGenericType()).isEmpty());
    }
  }

  @Test
  void theChecksFindWhatIsHiddenDeepInARecord() {
    assertEquals(List.of(Runnable.class), faults(WithClosure.class));
    assertEquals(List.of(DrawableKind.class), faults(WithIndex.class));
    assertEquals(List.of(Analysis.class), faults(WithAnalysis.class));
    assertTrue(holdsIndex(WithAnalysis.class, new HashSet<>()));
  }

  @Test
  void nothingThatAFrontEndImportsHoldsTheIndex() throws Exception {
    Set<String> imported = new TreeSet<>();
    for (String bundle : List.of("org.rankline.trace.ui", "org.rankline.cli")) {
      Path sources = Path.of(System.getProperty("rankline.root"), "bundles", bundle, "src/main");
      try (Stream<Path> files = Files.walk(sources)) {
        for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
          IMPORT
              .matcher(Files.readString(file))
              .results()
              .forEach(
                  name -> imported.add(name.group(1).replaceAll("(\\.[A-Z]\\w*)\\.", "$1\\$")));
        }
      }
    }
    assertTrue(imported.remove(LocalTraces.class.getName()), "which opens a service");
    for (String name : imported) {
      assertFalse(holdsIndex(Class.forName(name), new HashSet<>()), name);
    }
  }

  private static Stream<Class<?>> kindsOf(Class<?> type) {
    return type.isInterface()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(PlainValuesTest::kindsOf)
        : Stream.of(type);
  }

  /** The types within this one that are no plain values. */
  private static List<Type> faults(Type type) {
    List<Type> faults = new ArrayList<>();
    walk(type, new HashSet<>(), faults);
    return faults;
  }

  private static void walk(Type type, Set<Type> seen, List<Type> faults) {
    if (!seen.add(type)) {
      return;
    }
    if (type instanceof ParameterizedType generic && CONTAINERS.contains(generic.getRawType())) {
      Stream.of(generic.getActualTypeArguments()).forEach(part -> walk(part, seen, faults));
    } else if (!(type instanceof Class<?> plain) || plain.getName().startsWith(INDEX)) {
      faults.add(type);
    } else if (plain.isArray()) {
      walk(plain.getComponentType(), seen, faults);
    } else if (plain.isRecord()) {
      Stream.of(plain.getRecordComponents())
          .forEach(part -> walk(part.getGenericType(), seen, faults));
    } else if (plain.isInterface() && plain.isSealed()) {
      Stream.of(plain.getPermittedSubclasses()).forEach(kind -> walk(kind, seen, faults));
    } else if (!plain.isPrimitive() && !plain.isEnum() && !SIMPLE.contains(plain)) {
      faults.add(type);
    }
  }

  private static boolean holdsIndex(Type type, Set<Type> seen) {
    if (type instanceof ParameterizedType generic) {
      return Stream.concat(
              Stream.of(generic.getRawType()), Stream.of(generic.getActualTypeArguments()))
          .anyMatch(part -> holdsIndex(part, seen));
    }
    if (!(type instanceof Class<?> held) || !seen.add(type)) {
      return false;
    }
    if (held.isArray()) {
      return holdsIndex(held.getComponentType(), seen);
    }
    return held.getName().startsWith(INDEX)
        || held.getName().startsWith("org.rankline.")
            && Stream.of(held.getDeclaredFields())
                .anyMatch(field -> holdsIndex(field.getGenericType(), seen));
  }
}
