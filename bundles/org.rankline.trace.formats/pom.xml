<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rankline</groupId>
    <artifactId>rankline-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>org.rankline.trace.formats</artifactId>
  <packaging>eclipse-plugin</packaging>

  <properties>
    <!-- These tests read a gigabyte, which needs the optimizing compiler. -->
    <rankline.testJvm>-XX:+UseSerialGC</rankline.testJvm>
  </properties>

  <dependencies>
    <!-- Reads the samples' summaries. -->
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.15.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
