<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rankline</groupId>
    <artifactId>rankline-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>org.rankline.ui</artifactId>
  <packaging>eclipse-plugin</packaging>

  <properties>
    <commonmark.version>0.27.0</commonmark.version>
    <!-- A broken link in the manual fails the build of releng/test; other builds only name it. -->
    <rankline.needLinks>${rankline.needTests}</rankline.needLinks>
  </properties>

  <build>
    <plugins>
      <!-- Runs src/build, which turns README.md and docs/ into this bundle's manual/ folder. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <dependencies>
          <dependency>
            <groupId>org.commonmark</groupId>
            <artifactId>commonmark-ext-gfm-tables</artifactId>
            <version>${commonmark.version}</version>
          </dependency>
          <dependency>
            <groupId>org.commonmark</groupId>
            <artifactId>commonmark-ext-heading-anchor</artifactId>
            <version>${commonmark.version}</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <id>manual</id>
            <phase>compile</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="classes" location="${project.build.directory}/build-classes"/>
                <property name="manual" location="${project.build.outputDirectory}/manual"/>
                <delete dir="${classes}"/>
                <delete dir="${manual}"/>
                <mkdir dir="${classes}"/>
                <javac srcdir="src/build/java" destdir="${classes}" classpathref="maven.plugin.classpath"
                    release="17" encoding="UTF-8" debug="true" includeantruntime="false">
                  <compilerarg line="-proc:none -Xlint:all,-classfile,-path -Werror"/>
                </javac>
                <copy file="src/build/manual.css" todir="${manual}"/>
                <java classname="org.rankline.manual.Manual" fork="true" failonerror="true">
                  <classpath>
                    <pathelement location="${classes}"/>
                    <path refid="maven.plugin.classpath"/>
                  </classpath>
                  <arg file="${rankline.root}"/>
                  <arg file="${manual}"/>
                  <arg value="${rankline.needLinks}"/>
                </java>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
