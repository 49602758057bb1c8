<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.debug.core.launchConfigurationTypes">
    <launchConfigurationType id="org.rankline.bench.ui.benchmark" name="MPI Benchmark" modes="run"
        delegate="org.rankline.bench.ui.launch.BenchmarkDelegate"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTypeImages">
    <launchConfigurationTypeImage id="org.rankline.bench.ui.benchmarkImage"
        configTypeID="org.rankline.bench.ui.benchmark" icon="icons/benchmark.png"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTabGroups">
    <launchConfigurationTabGroup id="org.rankline.bench.ui.benchmarkTabs"
        type="org.rankline.bench.ui.benchmark" class="org.rankline.bench.ui.launch.BenchmarkTabGroup"
        description="Measure MPI bandwidth and latency between ranks, on this machine or a cluster."/>
  </extension>

  <extension point="org.rankline.launch.ui.resumptions">
    <resumption class="org.rankline.bench.ui.launch.PendingBenchmarks"/>
  </extension>

  <extension point="org.eclipse.ui.views">
    <category id="org.rankline.bench.ui.views" name="Rankline Benchmarks"/>
    <view id="org.rankline.bench.ui.results" name="Results" category="org.rankline.bench.ui.views"
        icon="icons/benchmark.png" class="org.rankline.bench.ui.results.ResultsView"/>
  </extension>
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="org.eclipse.ui.resourcePerspective">
      <view id="org.rankline.bench.ui.results" relationship="stack"
          relative="org.eclipse.ui.views.TaskList" visible="false"/>
    </perspectiveExtension>
  </extension>
  <extension point="org.eclipse.ui.themes">
    <colorDefinition id="org.rankline.bench.ui.chartLine" label="Benchmark chart line" value="43,123,214"
        categoryId="org.eclipse.ui.workbenchMisc"/>
  </extension>

  <extension point="org.eclipse.core.contenttype.contentTypes">
    <!-- Asked by name alone, Eclipse takes the more general type: so other JSON gets neither our icon nor our editor. -->
    <content-type id="json" name="JSON (Rankline)" base-type="org.eclipse.core.runtime.text"
        file-extensions="json" priority="low" default-charset="UTF-8"
        describer="org.rankline.bench.ui.results.ResultDescriber"/>
    <content-type id="result" name="Rankline Benchmark Result" base-type="org.rankline.bench.ui.json"/>
  </extension>
  <extension point="org.eclipse.ui.editors">
    <editor id="org.rankline.bench.ui.resultOpener" name="Results View" icon="icons/benchmark.png"
        launcher="org.rankline.bench.ui.results.ResultOpener">
      <contentTypeBinding contentTypeId="org.rankline.bench.ui.result"/>
    </editor>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="org.rankline.bench.ui.commands" name="Benchmarks"/>
    <command id="org.rankline.bench.ui.openResult" name="Open Benchmark Result"
        categoryId="org.rankline.bench.ui.commands"/>
    <command id="org.rankline.bench.ui.showReportText" name="Show Report Text"
        categoryId="org.rankline.bench.ui.commands"/>
    <command id="org.rankline.bench.ui.copyReportText" name="Copy Report Text"
        categoryId="org.rankline.bench.ui.commands"/>
    <command id="org.rankline.bench.ui.toggleBaseline" name="Use as Baseline"
        categoryId="org.rankline.bench.ui.commands"/>
    <command id="org.rankline.bench.ui.removeRun" name="Remove from History"
        categoryId="org.rankline.bench.ui.commands"/>
    <command id="org.rankline.bench.ui.exportText" name="Export Report Text"
        categoryId="org.rankline.bench.ui.commands">
      <commandParameter id="file" name="File" optional="true"/>
    </command>
    <command id="org.rankline.bench.ui.exportCsv" name="Export Figures as CSV"
        categoryId="org.rankline.bench.ui.commands">
      <commandParameter id="file" name="File" optional="true"/>
    </command>
    <command id="org.rankline.bench.ui.exportPng" name="Export Chart as PNG"
        categoryId="org.rankline.bench.ui.commands">
      <commandParameter id="file" name="File" optional="true"/>
    </command>
    <command id="org.rankline.bench.ui.exportSvg" name="Export Chart as SVG"
        categoryId="org.rankline.bench.ui.commands">
      <commandParameter id="file" name="File" optional="true"/>
    </command>
    <command id="org.rankline.bench.ui.terminate" name="Terminate Benchmark"
        categoryId="org.rankline.bench.ui.commands"/>
  </extension>
  <extension point="org.eclipse.ui.contexts">
    <context id="org.rankline.bench.ui.resultsContext" name="In the Results View"
        parentId="org.eclipse.ui.contexts.window"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key commandId="org.rankline.bench.ui.openResult" sequence="M1+O"
        contextId="org.rankline.bench.ui.resultsContext" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.bench.ui.showReportText" sequence="M1+T"
        contextId="org.rankline.bench.ui.resultsContext" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.bench.ui.copyReportText" sequence="M1+M2+C"
        contextId="org.rankline.bench.ui.resultsContext" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.bench.ui.toggleBaseline" sequence="M1+M2+B"
        contextId="org.rankline.bench.ui.resultsContext" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.bench.ui.terminate" sequence="M1+F2"
        contextId="org.rankline.bench.ui.resultsContext" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>
</plugin>
