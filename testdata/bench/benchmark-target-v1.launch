<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<launchConfiguration type="org.rankline.bench.ui.benchmark">
    <stringAttribute key="org.rankline.bench.ui.cases" value="2"/>
    <stringAttribute key="org.rankline.bench.ui.iterations" value="5"/>
    <stringAttribute key="org.rankline.bench.ui.mpicc" value="mpicc"/>
    <stringAttribute key="org.rankline.bench.ui.ranks" value="2"/>
    <stringAttribute key="org.rankline.bench.ui.sizes" value="8:32"/>
    <stringAttribute key="org.rankline.bench.ui.transport" value="native"/>
    <intAttribute key="org.rankline.bench.ui.version" value="1"/>
    <stringAttribute key="org.rankline.launch.ui.definition" value="slurm"/>
    <stringAttribute key="org.rankline.launch.ui.directory" value="/tmp"/>
    <stringAttribute key="org.rankline.launch.ui.environment" value="OMP_NUM_THREADS=1&#10;NOTE=a b $(c)"/>
    <stringAttribute key="org.rankline.launch.ui.hosts" value="1"/>
    <stringAttribute key="org.rankline.launch.ui.perHost" value="2"/>
    <stringAttribute key="org.rankline.launch.ui.setup" value="umask 027&#10;ulimit -c 0"/>
    <stringAttribute key="org.rankline.launch.ui.sshConfig" value="/etc/site/ssh_config"/>
    <stringAttribute key="org.rankline.launch.ui.sshHost" value="me@login"/>
    <mapAttribute key="org.rankline.launch.ui.values.slurm">
        <mapEntry key="walltime" value="00:05:00"/>
    </mapAttribute>
    <intAttribute key="org.rankline.launch.ui.version" value="1"/>
</launchConfiguration>
