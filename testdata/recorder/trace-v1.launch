<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<launchConfiguration type="org.rankline.trace.recorder.ui.trace">
    <stringAttribute key="org.rankline.launch.ui.definition" value="mpich"/>
    <intAttribute key="org.rankline.launch.ui.version" value="1"/>
    <stringAttribute key="org.rankline.trace.recorder.ui.arguments" value="&quot;wait for ever&quot;"/>
    <stringAttribute key="org.rankline.trace.recorder.ui.mpicc" value="mpicc.mpich"/>
    <stringAttribute key="org.rankline.trace.recorder.ui.program" value="${workspace_loc:/recorded/ring}"/>
    <stringAttribute key="org.rankline.trace.recorder.ui.ranks" value="3"/>
    <stringAttribute key="org.rankline.trace.recorder.ui.trace" value="my traces/stuck.clog2"/>
    <intAttribute key="org.rankline.trace.recorder.ui.version" value="1"/>
</launchConfiguration>
