<?xml version="1.0" encoding="UTF-8"?>
<resource-manager-builder xmlns="http://eclipse.org/ptp/rm" name="Slurm (interactive)">
  <control-data>
    <attribute name="mpiNumberOfProcesses" visible="false"/>
    <attribute name="rankline.launcher" visible="false"><default>mpiexec</default></attribute>
    <attribute name="bindir" visible="false"/>
    <attribute name="queues" visible="false"/>
    <attribute name="rankline.sitePmi" visible="false"/>
    <attribute name="queue" type="string"><description>Where the job waits and runs. Empty: the scheduler's default.</description></attribute>
    <attribute name="account" type="string"><description>Who is charged for the job. Empty: your default.</description></attribute>
    <attribute name="nodes" type="string">
      <description>The number of nodes, unless the placement gives hosts. Empty: the site's choice for a program, and for a benchmark one for each rank.</description>
      <validator>
        <regex expression="[1-9]\d{0,8}"/>
        <error-message>must be a whole number from 1</error-message>
      </validator>
    </attribute>
    <attribute name="walltime" type="string">
      <description>The scheduler stops the job after this time, which must be minutes, hours:minutes:seconds or days-hours, such as 00:30:00.</description>
      <default>00:30:00</default>
      <validator>
        <regex expression="(\d+-)?\d+(:\d\d?){0,2}"/>
        <error-message>must be minutes, hours:minutes:seconds or days-hours, such as 00:30:00</error-message>
      </validator>
    </attribute>
    <attribute name="extraOptions" type="string"><description>More options for srun. Quotes group words.</description></attribute>
    <attribute name="pmi" type="choice">
      <description>The value of srun --mpi. Empty: pmix for Open MPI, pmi2 for MPICH, and on a Cray the site's own.</description>
      <choice>,pmix,pmi2,cray_shasta,none</choice>
    </attribute>
    <start-up-command name="partitions">
      <arg>${ptp_rm:bindir#value}sinfo --noheader --format=partition=%R</arg>
      <stdout-parser delim="\n">
        <target ref="queues">
          <match>
            <expression>partition=(\S+)\s*</expression>
            <add field="value"><entry valueGroup="1"/></add>
          </match>
        </target>
      </stdout-parser>
    </start-up-command>
    <start-up-command name="pmi" ignoreExitStatus="true">
      <arg>${ptp_rm:bindir#value}scontrol show config</arg>
      <stdout-parser delim="\n">
        <target ref="rankline.sitePmi">
          <match>
            <expression>MpiDefault\s*=\s*(\S+)\s*</expression>
            <set field="value"><entry valueGroup="1"/></set>
          </match>
        </target>
      </stdout-parser>
    </start-up-command>
    <submit-interactive name="run" directory="${ptp_rm:directory#value}" keepOpen="true">
      <arg>${ptp_rm:bindir#value}srun --kill-on-bad-exit</arg>
      <arg attribute="rankline.pmi" isUndefinedIfMatches="">--mpi=${ptp_rm:rankline.pmi#value}</arg>
      <arg attribute="pmi" isUndefinedIfMatches="">--mpi=${ptp_rm:pmi#value}</arg>
      <arg>--job-name=rankline</arg>
      <arg>--ntasks=${ptp_rm:mpiNumberOfProcesses#value}</arg>
      <arg attribute="rankline.layout" isUndefinedIfMatches="placed|site">--nodes=1-${ptp_rm:mpiNumberOfProcesses#value}</arg>
      <arg attribute="rankline.placed" isUndefinedIfMatches="false">--nodes=${ptp_rm:rankline.hostCount#value}</arg>
      <arg attribute="rankline.placed" isUndefinedIfMatches="false">--ntasks-per-node=${ptp_rm:rankline.perHost#value}</arg>
      <arg attribute="rankline.hosts" isUndefinedIfMatches="">--nodelist=${ptp_rm:rankline.hosts#value}</arg>
      <arg attribute="queue" isUndefinedIfMatches="">--partition=${ptp_rm:queue#value}</arg>
      <arg attribute="account" isUndefinedIfMatches="">--account=${ptp_rm:account#value}</arg>
      <arg attribute="walltime" isUndefinedIfMatches="">--time=${ptp_rm:walltime#value}</arg>
      <arg attribute="extraOptions" isUndefinedIfMatches="">${ptp_rm:extraOptions#value}</arg>
      <arg>${ptp_rm:executablePath#value} ${ptp_rm:progArgs#value}</arg>
    </submit-interactive>
    <launch-tab>
      <dynamic>
        <title>Resources</title>
        <composite>
          <layout><grid-layout numColumns="2"/></layout>
          <widget type="label"><fixed-text>Partition:</fixed-text></widget>
          <widget type="combo" style="SWT.BORDER" attribute="queue">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:queue#description}</tooltip>
            <items-from>queues</items-from>
          </widget>
          <widget type="label"><fixed-text>Account:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="account">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:account#description}</tooltip>
          </widget>
          <widget type="label"><fixed-text>Nodes:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="nodes">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:nodes#description}</tooltip>
          </widget>
          <widget type="label"><fixed-text>Wall time:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="walltime">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:walltime#description}</tooltip>
          </widget>
          <widget type="label"><fixed-text>Extra options:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="extraOptions">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:extraOptions#description}</tooltip>
          </widget>
          <widget type="label"><fixed-text>MPI plug-in:</fixed-text></widget>
          <widget type="combo" style="SWT.BORDER" attribute="pmi">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:pmi#description}</tooltip>
          </widget>
        </composite>
      </dynamic>
    </launch-tab>
  </control-data>
</resource-manager-builder>
