<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rankline</groupId>
    <artifactId>rankline-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>org.rankline.trace.export</artifactId>
  <packaging>eclipse-plugin</packaging>

  <dependencies>
    <!-- The tests analyse the exports. -->
    <dependency>
      <groupId>org.rankline</groupId>
      <artifactId>org.rankline.trace.analysis</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
