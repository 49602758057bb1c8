<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rankline</groupId>
    <artifactId>rankline-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>org.rankline.app</artifactId>
  <packaging>eclipse-plugin</packaging>

  <build>
    <resources>
      <!-- The sample trace is one of the test fixtures. -->
      <resource>
        <directory>${rankline.root}/testdata/traces</directory>
        <includes>
          <include>halo16.clog2</include>
        </includes>
        <targetPath>org/rankline/app</targetPath>
      </resource>
    </resources>
  </build>
</project>
