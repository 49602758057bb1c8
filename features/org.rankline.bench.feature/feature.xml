<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.rankline.bench.feature" label="Rankline Benchmarks" version="0.1.0.qualifier" provider-name="Rankline">
  <description>Launches an MPI bandwidth benchmark and shows its results.</description>
  <plugin id="org.rankline.core" version="0.0.0"/>
  <plugin id="org.rankline.ui" version="0.0.0"/>
  <plugin id="org.rankline.launch" version="0.0.0"/>
  <plugin id="org.rankline.launch.ui" version="0.0.0"/>
  <plugin id="org.rankline.bench" version="0.0.0"/>
  <plugin id="org.rankline.bench.kernel" version="0.0.0"/>
  <plugin id="org.rankline.bench.ui" version="0.0.0"/>
</feature>
