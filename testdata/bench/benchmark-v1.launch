<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<launchConfiguration type="org.rankline.bench.ui.benchmark">
    <stringAttribute key="org.rankline.bench.ui.cases" value="3"/>
    <stringAttribute key="org.rankline.bench.ui.iterations" value="20"/>
    <stringAttribute key="org.rankline.bench.ui.java" value="java"/>
    <stringAttribute key="org.rankline.bench.ui.mpiJar" value=""/>
    <stringAttribute key="org.rankline.bench.ui.ranks" value="2"/>
    <stringAttribute key="org.rankline.bench.ui.resultFolder" value="my runs"/>
    <stringAttribute key="org.rankline.bench.ui.sizes" value="1K:4K"/>
    <intAttribute key="org.rankline.bench.ui.version" value="1"/>
</launchConfiguration>
