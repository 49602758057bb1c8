<?xml version="1.0" encoding="UTF-8"?>
<site>
  <category-def name="rankline" label="Rankline">
    <description>Record, view and analyse MPI traces, and measure MPI bandwidth. Each feature installs alone.</description>
  </category-def>
  <feature id="org.rankline.trace.feature">
    <category name="rankline"/>
  </feature>
  <feature id="org.rankline.bench.feature">
    <category name="rankline"/>
  </feature>
  <category-def name="rankline.sources" label="Rankline Sources">
    <description>The source code, for those who write or debug plug-ins. Using Rankline does not need it.</description>
  </category-def>
  <feature id="org.rankline.trace.feature.source">
    <category name="rankline.sources"/>
  </feature>
  <feature id="org.rankline.bench.feature.source">
    <category name="rankline.sources"/>
  </feature>
  <!-- Libraries that the user's Eclipse may not have. Add each new one here. -->
  <bundle id="com.google.gson"/>
  <bundle id="org.apache.commons.commons-csv"/>
</site>
