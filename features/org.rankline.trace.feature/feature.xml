<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.rankline.trace.feature" label="Rankline Traces" version="0.1.0.qualifier" provider-name="Rankline">
  <description>Opens MPI traces in a timeline editor with a legend.</description>
  <plugin id="org.rankline.core" version="0.0.0"/>
  <plugin id="org.rankline.ui" version="0.0.0"/>
  <plugin id="org.rankline.trace" version="0.0.0"/>
  <plugin id="org.rankline.trace.formats" version="0.0.0"/>
  <plugin id="org.rankline.trace.analysis" version="0.0.0"/>
  <!-- To read the benchmark result that the Messages view compares with. -->
  <plugin id="org.rankline.bench" version="0.0.0"/>
  <plugin id="org.rankline.bench.kernel" version="0.0.0"/>
  <plugin id="org.rankline.launch" version="0.0.0"/>
  <plugin id="org.rankline.launch.ui" version="0.0.0"/>
  <plugin id="org.rankline.trace.recorder" version="0.0.0"/>
  <plugin id="org.rankline.trace.render" version="0.0.0"/>
  <plugin id="org.rankline.trace.ui" version="0.0.0"/>
  <plugin id="org.rankline.trace.recorder.ui" version="0.0.0"/>
</feature>
