package org.rankline.bench.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.bench.kernel.KernelJar;

class KernelJarTest {
  private static final int JAVA_11 = 55;

  @Test
  void holdsOnlyOurClassesAndRunsOnJava11(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("kernel.jar");
    Files.write(file, KernelJar.bytes());
    try (ZipFile jar = new ZipFile(file.toFile())) {
      assertNotNull(jar.getEntry(KernelJar.MAIN_CLASS.replace('.', '/') + ".class"));
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          assertTrue(entry.getName().startsWith("org/rankline/kernel/"), entry.getName());
          assertEquals(JAVA_11, jar.getInputStream(entry).readNBytes(8)[7], entry.getName());
        }
      }
    }
  }
}
