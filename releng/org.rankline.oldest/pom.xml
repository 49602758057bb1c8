<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rankline</groupId>
    <artifactId>rankline-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>org.rankline.oldest</artifactId>
  <packaging>pom</packaging>
  <name>Eclipse 2023-12, the oldest that Rankline supports</name>

  <build>
    <plugins>
      <!-- The jars that releng/check-oldest compiles against. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/plugins</outputDirectory>
              <artifactItems>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.core.commands</artifactId><version>3.11.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.core.contenttype</artifactId><version>3.9.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.core.expressions</artifactId><version>3.9.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.core.filesystem</artifactId><version>1.10.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.core.jobs</artifactId><version>3.15.100</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.core.resources</artifactId><version>3.20.0</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.core.runtime</artifactId><version>3.30.0</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.core.variables</artifactId><version>3.6.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.debug.core</artifactId><version>3.21.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.debug.ui</artifactId><version>3.18.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.equinox.common</artifactId><version>3.18.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.equinox.preferences</artifactId><version>3.10.400</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.equinox.registry</artifactId><version>3.11.400</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.jface</artifactId><version>3.32.0</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.jface.text</artifactId><version>3.24.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.osgi</artifactId><version>3.18.600</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.swt.gtk.linux.x86_64</artifactId><version>3.124.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.text</artifactId><version>3.13.100</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.ui</artifactId><version>3.205.0</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.ui.console</artifactId><version>3.13.100</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.ui.ide</artifactId><version>3.22.0</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.ui.views</artifactId><version>3.12.100</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.ui.workbench</artifactId><version>3.131.0</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.ui.editors</artifactId><version>3.17.100</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.ui.workbench.texteditor</artifactId><version>3.17.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.e4.ui.model.workbench</artifactId><version>2.4.100</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.e4.ui.workbench</artifactId><version>1.15.200</version></item>
                <item><groupId>org.eclipse.platform</groupId><artifactId>org.eclipse.e4.ui.workbench3</artifactId><version>0.17.200</version></item>
                <item><groupId>org.osgi</groupId><artifactId>org.osgi.service.prefs</artifactId><version>1.1.2</version></item>
                <!-- No part of Eclipse: the annotations that our sources use. -->
                <item><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>${jspecify.version}</version></item>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
