<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.rankline.bench.feature" label="Rankline Benchmarks" version="0.1.0.qualifier" provider-name="Rankline">
  <description>Measures MPI bandwidth on this machine, over ssh or under a scheduler, finds slow links, and charts and compares the results. Start with an MPI Benchmark in the Run Configurations dialog.</description>
  <copyright>Copyright the contributors to Rankline.</copyright>
  <license url="https://www.eclipse.org/legal/epl-2.0/">Rankline is made available under the terms of the Eclipse Public License 2.0 (SPDX: EPL-2.0). Its full text is in the file LICENSE of each plug-in, and at https://www.eclipse.org/legal/epl-2.0/

Gson and Apache Commons CSV, which are installed with Rankline where they are missing, are under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0</license>
  <plugin id="org.rankline.core" version="0.0.0"/>
  <plugin id="org.rankline.ui" version="0.0.0"/>
  <plugin id="org.rankline.launch" version="0.0.0"/>
  <plugin id="org.rankline.launch.ui" version="0.0.0"/>
  <plugin id="org.rankline.bench" version="0.0.0"/>
  <plugin id="org.rankline.bench.kernel" version="0.0.0"/>
  <plugin id="org.rankline.bench.ui" version="0.0.0"/>
</feature>
