<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.rankline.trace.feature" label="Rankline Traces" version="0.1.0.qualifier" provider-name="Rankline">
  <description>Records MPI programs and shows their traces on a timeline. Finds who waited for whom, the critical path and the message matrix. Reads CLOG2, SLOG-2, CLOG-1, SLOG-1 and OTF2. Start with Open Trace in the File menu.</description>
  <copyright>Copyright the contributors to Rankline.</copyright>
  <license url="https://www.eclipse.org/legal/epl-2.0/">Rankline is made available under the terms of the Eclipse Public License 2.0 (SPDX: EPL-2.0). Its full text is in the file LICENSE of each plug-in, and at https://www.eclipse.org/legal/epl-2.0/

Gson and Apache Commons CSV, which are installed with Rankline where they are missing, are under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0</license>
  <plugin id="org.rankline.core" version="0.0.0"/>
  <plugin id="org.rankline.ui" version="0.0.0"/>
  <plugin id="org.rankline.trace" version="0.0.0"/>
  <plugin id="org.rankline.trace.formats" version="0.0.0"/>
  <plugin id="org.rankline.trace.analysis" version="0.0.0"/>
  <plugin id="org.rankline.trace.export" version="0.0.0"/>
  <!-- To read the benchmark result that the Messages view compares with. -->
  <plugin id="org.rankline.bench" version="0.0.0"/>
  <plugin id="org.rankline.bench.kernel" version="0.0.0"/>
  <plugin id="org.rankline.launch" version="0.0.0"/>
  <plugin id="org.rankline.launch.ui" version="0.0.0"/>
  <plugin id="org.rankline.trace.recorder" version="0.0.0"/>
  <plugin id="org.rankline.trace.render" version="0.0.0"/>
  <plugin id="org.rankline.trace.service" version="0.0.0"/>
  <plugin id="org.rankline.trace.ui" version="0.0.0"/>
  <plugin id="org.rankline.trace.recorder.ui" version="0.0.0"/>
</feature>
