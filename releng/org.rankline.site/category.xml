<?xml version="1.0" encoding="UTF-8"?>
<site>
  <category-def name="rankline" label="Rankline">
    <description>A timeline editor for MPI traces, and an MPI bandwidth benchmark. Each installs alone.</description>
  </category-def>
  <feature id="org.rankline.trace.feature">
    <category name="rankline"/>
  </feature>
  <feature id="org.rankline.bench.feature">
    <category name="rankline"/>
  </feature>
  <!-- Libraries that the user's Eclipse may not have. Add each new one here. -->
  <bundle id="com.google.gson"/>
  <bundle id="org.apache.commons.commons-csv"/>
</site>
