<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension-point id="formats" name="Trace Formats" schema="schema/formats.exsd"/>

  <!-- Opening. A packed trace is found by the override, so that no other .gz file is called a trace. -->
  <extension point="org.eclipse.core.contenttype.contentTypes">
    <content-type id="trace" name="MPI Trace" file-extensions="rankline,clog2,clog,slog,slog2,otf2"
        describer="org.rankline.trace.ui.editor.TraceDescriber"/>
  </extension>
  <!-- Bound by extension too, so that a damaged trace gets our message and not a text editor. -->
  <extension point="org.eclipse.ui.editors">
    <editor id="org.rankline.trace.ui.editor" name="Timeline Editor" icon="icons/trace.png"
        extensions="rankline,clog2,clog,slog,slog2,otf2"
        class="org.rankline.trace.ui.editor.TraceEditor">
      <contentTypeBinding contentTypeId="org.rankline.trace.ui.trace"/>
    </editor>
  </extension>
  <extension point="org.eclipse.ui.ide.editorAssociationOverride">
    <editorAssociationOverride id="org.rankline.trace.ui.byContent"
        class="org.rankline.trace.ui.editor.TraceAssociation"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:file?after=new.ext">
      <command id="org.rankline.trace.ui.openTrace" commandId="org.rankline.trace.ui.openTrace"
          label="Open Trace..." icon="icons/trace.png"/>
      <command commandId="org.rankline.trace.ui.openTraceFolder" label="Open Trace Folder..."/>
    </menuContribution>
  </extension>

  <!-- The source: marks in any text editor's rulers, and the way back to the timeline. -->
  <extension point="org.eclipse.ui.editors.annotationTypes">
    <type name="org.rankline.trace.ui.cost1"/>
    <type name="org.rankline.trace.ui.cost2"/>
    <type name="org.rankline.trace.ui.cost3"/>
    <type name="org.rankline.trace.ui.cost4"/>
  </extension>
  <extension point="org.eclipse.ui.editors.markerAnnotationSpecification">
    <specification annotationType="org.rankline.trace.ui.cost1" label="Costly Lines, from 0.5% (Rankline)"
        icon="icons/cost1.png" presentationLayer="1" contributesToHeader="false"
        colorPreferenceKey="ranklineCost1Color" colorPreferenceValue="226,176,58"
        verticalRulerPreferenceKey="ranklineCost1InRuler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="ranklineCost1InOverview" overviewRulerPreferenceValue="true"
        textPreferenceKey="ranklineCost1InText" textPreferenceValue="false"
        highlightPreferenceKey="ranklineCost1Highlighted" highlightPreferenceValue="false"/>
    <specification annotationType="org.rankline.trace.ui.cost2" label="Costly Lines, from 2% (Rankline)"
        icon="icons/cost2.png" presentationLayer="1" contributesToHeader="false"
        colorPreferenceKey="ranklineCost2Color" colorPreferenceValue="238,143,44"
        verticalRulerPreferenceKey="ranklineCost2InRuler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="ranklineCost2InOverview" overviewRulerPreferenceValue="true"
        textPreferenceKey="ranklineCost2InText" textPreferenceValue="false"
        highlightPreferenceKey="ranklineCost2Highlighted" highlightPreferenceValue="false"/>
    <specification annotationType="org.rankline.trace.ui.cost3" label="Costly Lines, from 8% (Rankline)"
        icon="icons/cost3.png" presentationLayer="1" contributesToHeader="false"
        colorPreferenceKey="ranklineCost3Color" colorPreferenceValue="234,100,40"
        verticalRulerPreferenceKey="ranklineCost3InRuler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="ranklineCost3InOverview" overviewRulerPreferenceValue="true"
        textPreferenceKey="ranklineCost3InText" textPreferenceValue="false"
        highlightPreferenceKey="ranklineCost3Highlighted" highlightPreferenceValue="false"/>
    <specification annotationType="org.rankline.trace.ui.cost4" label="Costly Lines, from 20% (Rankline)"
        icon="icons/cost4.png" presentationLayer="1" contributesToHeader="false"
        colorPreferenceKey="ranklineCost4Color" colorPreferenceValue="222,50,50"
        verticalRulerPreferenceKey="ranklineCost4InRuler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="ranklineCost4InOverview" overviewRulerPreferenceValue="true"
        textPreferenceKey="ranklineCost4InText" textPreferenceValue="false"
        highlightPreferenceKey="ranklineCost4Highlighted" highlightPreferenceValue="false"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="popup:#AbstractTextEditorContext?endof=group.open">
      <command commandId="org.rankline.trace.ui.showLineOnTimeline" icon="icons/trace.png">
        <visibleWhen checkEnabled="true"/>
      </command>
    </menuContribution>
    <menuContribution locationURI="popup:#AbstractTextEditorRulerContext?after=additions">
      <command commandId="org.rankline.trace.ui.showLineOnTimeline" icon="icons/trace.png">
        <parameter name="org.rankline.trace.ui.fromRuler" value="true"/>
        <visibleWhen checkEnabled="true"/>
      </command>
    </menuContribution>
  </extension>

  <extension point="org.eclipse.ui.views">
    <category id="org.rankline.trace.ui.views" name="Rankline Traces"/>
    <view id="org.rankline.trace.ui.legend" name="Legend" category="org.rankline.trace.ui.views"
        icon="icons/legend.png" class="org.rankline.trace.ui.legend.LegendView"/>
    <view id="org.rankline.trace.ui.range" name="Range" category="org.rankline.trace.ui.views"
        icon="icons/range.png" class="org.rankline.trace.ui.measure.RangeView"/>
    <view id="org.rankline.trace.ui.drawables" name="Drawables" category="org.rankline.trace.ui.views"
        icon="icons/drawables.png" class="org.rankline.trace.ui.measure.DrawablesView"/>
    <view id="org.rankline.trace.ui.analysis" name="Analysis" category="org.rankline.trace.ui.views"
        icon="icons/analysis.png" class="org.rankline.trace.ui.analysis.AnalysisView"/>
    <view id="org.rankline.trace.ui.callTree" name="Call Tree" category="org.rankline.trace.ui.views"
        icon="icons/callTree.png" class="org.rankline.trace.ui.calltree.CallTreeView"/>
    <view id="org.rankline.trace.ui.messages" name="Messages" category="org.rankline.trace.ui.views"
        icon="icons/messages.png" class="org.rankline.trace.ui.messages.MessagesView"/>
    <view id="org.rankline.trace.ui.comparison" name="Before and After" category="org.rankline.trace.ui.views"
        icon="icons/comparison.png" class="org.rankline.trace.ui.comparison.ComparisonView"/>
  </extension>
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="org.eclipse.ui.resourcePerspective">
      <view id="org.rankline.trace.ui.legend" relationship="right" ratio="0.7"
          relative="org.eclipse.ui.editorss" visible="false"/>
    </perspectiveExtension>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="org.rankline.trace.ui.commands" name="Traces"/>
    <command id="org.rankline.trace.ui.openTrace" name="Open Trace" categoryId="org.rankline.trace.ui.commands"
        defaultHandler="org.rankline.trace.ui.editor.OpenTraceHandler"/>
    <command id="org.rankline.trace.ui.openTraceFolder" name="Open Trace Folder" categoryId="org.rankline.trace.ui.commands"
        defaultHandler="org.rankline.trace.ui.editor.OpenTraceHandler"/>

    <!-- The file and its warnings -->
    <command id="org.rankline.trace.ui.reload" name="Reload Trace"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showWarnings" name="Show Trace Warnings"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.nextAnomaly" name="Next Anomaly"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.previousAnomaly" name="Previous Anomaly"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.repairClocks" name="Repair Clocks"
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- Moving -->
    <command id="org.rankline.trace.ui.zoomIn" name="Zoom In"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.zoomOut" name="Zoom Out"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.zoomToFit" name="Zoom to Whole Trace"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.zoomToSelection" name="Zoom to Selection"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.goToTime" name="Go to Time..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.panLeft" name="Pan to Earlier Times"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.panRight" name="Pan to Later Times"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.scrollUp" name="Scroll Rows Up"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.scrollDown" name="Scroll Rows Down"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.pageUp" name="Scroll Rows a Page Up"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.pageDown" name="Scroll Rows a Page Down"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.zoomBack" name="Back"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.zoomForward" name="Forward"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.linkViews" name="Link Zoom and Pan"
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- Selecting and searching -->
    <command id="org.rankline.trace.ui.selectRowAbove" name="Select the Row Above"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.selectRowBelow" name="Select the Row Below"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.addRowAbove" name="Add the Row Above to the Selection"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.addRowBelow" name="Add the Row Below to the Selection"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.selectWindow" name="Select the Visible Range"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.clearSelection" name="Clear Timeline Selection"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.findNext" name="Find Next Match"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.findPrevious" name="Find Previous Match"
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- Bookmarks -->
    <command id="org.rankline.trace.ui.addBookmark" name="Add Bookmark..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.nextBookmark" name="Next Bookmark"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.previousBookmark" name="Previous Bookmark"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.listBookmarks" name="List Bookmarks..."
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- Rows -->
    <command id="org.rankline.trace.ui.tallerRows" name="Make Rows Taller"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.lowerRows" name="Make Rows Lower"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.fitRows" name="Fit All Rows"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.moveRowsUp" name="Move Rows Up"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.moveRowsDown" name="Move Rows Down"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.pinRows" name="Pin or Unpin Rows"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.hideRows" name="Hide Rows"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.filterRows" name="Filter Rows..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showAllRows" name="Show All Rows"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.unfoldRows" name="Show or Hide Stacks"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showCounters" name="Show or Hide All Counters"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.openSelectedSource" name="Open Source"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.foldThreads" name="Fold or Unfold Threads"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.nextViewMap" name="Next View Map"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.resetRows" name="Reset Rows"
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- Arrows -->
    <command id="org.rankline.trace.ui.followMessage" name="Follow Message to Its Other End"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.filterMessages" name="Filter Messages..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showAllMessages" name="Show All Messages"
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- Opening the views -->
    <command id="org.rankline.trace.ui.showLegend" name="Show Legend"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.measureRange" name="Measure Range"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showDrawables" name="List Drawables"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showAnalysis" name="Show Analysis"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showCallTree" name="Show Call Tree"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showMessages" name="Show Message Matrix"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showComparison" name="Show Before and After"
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- Exporting the timeline -->
    <command id="org.rankline.trace.ui.exportPng" name="Export View as PNG..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportSvg" name="Export View as SVG..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportOtf2" name="Export as OTF2..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportClog2" name="Export as CLOG2..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportFolded" name="Export as Folded Stacks..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportPerfetto" name="Export for Perfetto..."
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- Analysis -->
    <command id="org.rankline.trace.ui.hatchWaits" name="Hatch Waits"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.drawCriticalPath" name="Draw Critical Path"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.nameRoot" name="Name the Root..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportAnalysis" name="Export Analysis as CSV..."
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- The Call Tree view -->
    <command id="org.rankline.trace.ui.openFunctionSource" name="Open Function's Source"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.findFunction" name="Show Function on Timeline"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.unfoldLines" name="Unfold into Lines"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showHotPath" name="Show Hot Path"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportCallTree" name="Export Call Tree as CSV..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportFlamesSvg" name="Export Flame Graph as SVG..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportFlamesPng" name="Export Flame Graph as PNG..."
        categoryId="org.rankline.trace.ui.commands"/>
    <!-- The source -->
    <command id="org.rankline.trace.ui.showLineOnTimeline" name="Show Line on Timeline"
        categoryId="org.rankline.trace.ui.commands">
      <commandParameter id="org.rankline.trace.ui.fromRuler" name="From the ruler" optional="true"/>
    </command>
    <command id="org.rankline.trace.ui.forgetSourceLocations" name="Forget Source Locations"
        categoryId="org.rankline.trace.ui.commands"
        defaultHandler="org.rankline.trace.ui.source.ForgetLocationsHandler"/>

    <!-- The Messages view -->
    <command id="org.rankline.trace.ui.showAllArrows" name="Show All Arrows"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.chooseBenchmark" name="Compare with Benchmark Result..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.forgetBenchmark" name="Remove Benchmark Result"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportMessages" name="Export Messages as CSV..."
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- The Before and After view -->
    <command id="org.rankline.trace.ui.chooseBefore" name="Choose the Earlier Trace..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.swapComparison" name="Swap Before and After"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportComparison" name="Export Comparison as CSV..."
        categoryId="org.rankline.trace.ui.commands"/>

    <!-- The Legend view -->
    <command id="org.rankline.trace.ui.goToLongest" name="Go to Longest Instance"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.findFunction" name="Find on Timeline"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.openLegendSource" name="Open Source of Function"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showOnly" name="Show Only This"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showCategories" name="Show Category"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.hideCategories" name="Hide Category"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.showAllCategories" name="Show All Categories"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.renameCategory" name="Rename Category..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.includeInSearch" name="Include in Search"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.excludeFromSearch" name="Exclude from Search"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.resetCategories" name="Reset Category"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.useSafeColors" name="Use Colour-Blind Palette"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.useFileColors" name="Use the File's Colours"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.saveLegendProfile" name="Save Legend Profile..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.applyLegendProfile" name="Apply Legend Profile..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.exportLegend" name="Export Legend as CSV..."
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.filterLegend" name="Filter Legend"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.profileTrace" name="Profile the Whole Trace"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.profileWindow" name="Profile the Visible Window"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.profileRange" name="Profile the Selected Range"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.profileAllRanks" name="Profile All Ranks"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.profileSelectedRanks" name="Profile the Selected Ranks"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.groupByNothing" name="Ungroup Legend"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.groupByKind" name="Group Legend by Kind"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.groupByClass" name="Group Legend by Class"
        categoryId="org.rankline.trace.ui.commands"/>
    <command id="org.rankline.trace.ui.changeColor" name="Change Colour..."
        categoryId="org.rankline.trace.ui.commands"/>
  </extension>

  <!-- No key is global: these contexts are on only while their control has the focus. -->
  <extension point="org.eclipse.ui.contexts">
    <context id="org.rankline.trace.ui.timeline" name="In the Timeline" parentId="org.eclipse.ui.contexts.window"/>
    <context id="org.rankline.trace.ui.callTreeKeys" name="In the Call Tree" parentId="org.eclipse.ui.contexts.window"/>
    <context id="org.rankline.trace.ui.legendKeys" name="In the Legend" parentId="org.eclipse.ui.contexts.window"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <!-- The file and its warnings -->
    <key commandId="org.rankline.trace.ui.reload" sequence="F5"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.nextAnomaly" sequence="."
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.previousAnomaly" sequence=","
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.repairClocks" sequence="K"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- Moving -->
    <key commandId="org.rankline.trace.ui.zoomIn" sequence="W"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.zoomIn" sequence="M1+="
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.zoomOut" sequence="S"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.zoomOut" sequence="M1+-"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.zoomOut" sequence="-"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.zoomToFit" sequence="HOME"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.zoomToFit" sequence="M1+0"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.zoomToSelection" sequence="Z"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.goToTime" sequence="G"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.panLeft" sequence="A"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.panLeft" sequence="ARROW_LEFT"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.panRight" sequence="D"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.panRight" sequence="ARROW_RIGHT"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.scrollUp" sequence="ARROW_UP"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.scrollDown" sequence="ARROW_DOWN"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.pageUp" sequence="PAGE_UP"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.pageDown" sequence="PAGE_DOWN"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.zoomBack" sequence="M3+ARROW_LEFT"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.zoomForward" sequence="M3+ARROW_RIGHT"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- Selecting and searching -->
    <key commandId="org.rankline.trace.ui.selectRowAbove" sequence="M1+ARROW_UP"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.selectRowBelow" sequence="M1+ARROW_DOWN"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.addRowAbove" sequence="M2+ARROW_UP"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.addRowBelow" sequence="M2+ARROW_DOWN"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.selectWindow" sequence="V"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.clearSelection" sequence="ESC"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.findNext" sequence="N"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.findPrevious" sequence="M2+N"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- Bookmarks -->
    <key commandId="org.rankline.trace.ui.addBookmark" sequence="B"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.nextBookmark" sequence="]"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.previousBookmark" sequence="["
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.listBookmarks" sequence="M2+B"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- Rows -->
    <key commandId="org.rankline.trace.ui.tallerRows" sequence="M2+="
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.tallerRows" sequence="M2++"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.lowerRows" sequence="M2+-"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.fitRows" sequence="R"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.moveRowsUp" sequence="M3+ARROW_UP"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.moveRowsDown" sequence="M3+ARROW_DOWN"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.pinRows" sequence="P"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.hideRows" sequence="H"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.filterRows" sequence="F"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showAllRows" sequence="M2+H"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.unfoldRows" sequence="U"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showCounters" sequence="M2+U"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.openSelectedSource" sequence="F3"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.foldThreads" sequence="E"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.nextViewMap" sequence="M2+E"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.resetRows" sequence="M2+R"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- Arrows -->
    <key commandId="org.rankline.trace.ui.followMessage" sequence="O"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.filterMessages" sequence="M2+F"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showAllMessages" sequence="M2+O"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- Opening the views -->
    <key commandId="org.rankline.trace.ui.showLegend" sequence="L"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.measureRange" sequence="M"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showDrawables" sequence="T"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showAnalysis" sequence="Y"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showCallTree" sequence="M2+T"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showMessages" sequence="M2+M"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showComparison" sequence="M2+Y"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- The Call Tree view -->
    <key commandId="org.rankline.trace.ui.openFunctionSource" sequence="F3"
        contextId="org.rankline.trace.ui.callTreeKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.findFunction" sequence="T"
        contextId="org.rankline.trace.ui.callTreeKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.unfoldLines" sequence="L"
        contextId="org.rankline.trace.ui.callTreeKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showHotPath" sequence="H"
        contextId="org.rankline.trace.ui.callTreeKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- Analysis -->
    <key commandId="org.rankline.trace.ui.hatchWaits" sequence="X"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.drawCriticalPath" sequence="C"
        contextId="org.rankline.trace.ui.timeline" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- The source -->
    <key commandId="org.rankline.trace.ui.showLineOnTimeline" sequence="M2+M3+K"
        contextId="org.eclipse.ui.textEditorScope" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>

    <!-- The Legend view -->
    <key commandId="org.rankline.trace.ui.goToLongest" sequence="G"
        contextId="org.rankline.trace.ui.legendKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.findFunction" sequence="N"
        contextId="org.rankline.trace.ui.legendKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.openLegendSource" sequence="F3"
        contextId="org.rankline.trace.ui.legendKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showOnly" sequence="O"
        contextId="org.rankline.trace.ui.legendKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.hideCategories" sequence="H"
        contextId="org.rankline.trace.ui.legendKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.showAllCategories" sequence="A"
        contextId="org.rankline.trace.ui.legendKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.renameCategory" sequence="F2"
        contextId="org.rankline.trace.ui.legendKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key commandId="org.rankline.trace.ui.filterLegend" sequence="M1+F"
        contextId="org.rankline.trace.ui.legendKeys" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>
</plugin>
