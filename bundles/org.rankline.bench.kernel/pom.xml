<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rankline</groupId>
    <artifactId>rankline-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>org.rankline.bench.kernel</artifactId>
  <packaging>eclipse-plugin</packaging>

  <build>
    <plugins>
      <!-- Turns src/kernel into kernel.jar, a resource of this bundle. The stubs of the mpi
           package are only read: -implicit:none writes no class for them. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>kernel-jar</id>
            <phase>compile</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="classes" location="${project.build.directory}/kernel-classes"/>
                <delete dir="${classes}"/>
                <mkdir dir="${classes}"/>
                <javac srcdir="src/kernel/java" sourcepath="src/stubs/java" destdir="${classes}"
                    release="11" encoding="UTF-8" debug="true" includeantruntime="false">
                  <compilerarg line="-implicit:none -proc:none -Xlint:all -Werror"/>
                </javac>
                <jar basedir="${classes}"
                    destfile="${project.build.outputDirectory}/org/rankline/bench/kernel/kernel.jar"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Init and Finalize are Open MPI's names, not ours to choose. -->
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <configuration>
          <excludes>**/mpi/MPI.java</excludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
