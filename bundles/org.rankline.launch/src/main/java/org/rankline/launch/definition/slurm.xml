<?xml version="1.0" encoding="UTF-8"?>
<resource-manager-builder xmlns="http://eclipse.org/ptp/rm" name="Slurm">
  <control-data>
    <attribute name="mpiNumberOfProcesses" visible="false"/>
    <attribute name="rankline.launcher" visible="false"><default>mpiexec</default></attribute>
    <attribute name="bindir" visible="false"/>
    <attribute name="queues" visible="false"/>
    <attribute name="rankline.sitePmi" visible="false"/>
    <attribute name="stdout_remote_path" visible="false"><default>${ptp_rm:directory#value}/batch-output</default></attribute>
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
    <attribute name="extraOptions" type="string"><description>More options for sbatch. Quotes group words.</description></attribute>
    <attribute name="mpiOptions" type="string"><description>More options for the MPI launcher. Quotes group words.</description></attribute>
    <script>
      <line><arg>#!/bin/bash</arg></line>
      <line><arg>#SBATCH --output=${ptp_rm:stdout_remote_path#value}</arg></line>
      <line><arg>#SBATCH --no-requeue</arg></line>
      <line><arg>#SBATCH --job-name=rankline</arg></line>
      <line><arg>#SBATCH --ntasks=${ptp_rm:mpiNumberOfProcesses#value}</arg></line>
      <line><arg attribute="rankline.layout" isUndefinedIfMatches="placed|site">#SBATCH --nodes=1-${ptp_rm:mpiNumberOfProcesses#value}</arg></line>
      <line><arg attribute="rankline.placed" isUndefinedIfMatches="false">#SBATCH --nodes=${ptp_rm:rankline.hostCount#value}</arg></line>
      <line><arg attribute="rankline.placed" isUndefinedIfMatches="false">#SBATCH --ntasks-per-node=${ptp_rm:rankline.perHost#value}</arg></line>
      <line><arg attribute="rankline.hosts" isUndefinedIfMatches="">#SBATCH --nodelist=${ptp_rm:rankline.hosts#value}</arg></line>
      <line><arg attribute="queue" isUndefinedIfMatches="">#SBATCH --partition=${ptp_rm:queue#value}</arg></line>
      <line><arg attribute="account" isUndefinedIfMatches="">#SBATCH --account=${ptp_rm:account#value}</arg></line>
      <line><arg attribute="walltime" isUndefinedIfMatches="">#SBATCH --time=${ptp_rm:walltime#value}</arg></line>
      <line><arg attribute="extraOptions" isUndefinedIfMatches="">#SBATCH ${ptp_rm:extraOptions#value}</arg></line>
      <line>
        <arg attribute="rankline.pmi" isUndefinedIfMatches="">export SLURM_MPI_TYPE=${SLURM_MPI_TYPE:-${ptp_rm:rankline.pmi#value}}</arg>
      </line>
      <line>
        <arg>${ptp_rm:rankline.launcher#value} -n ${ptp_rm:mpiNumberOfProcesses#value}</arg>
        <arg attribute="rankline.launcher" isUndefinedIfMatches="(?!(.*/)?srun$).*">--kill-on-bad-exit</arg>
        <arg>${ptp_rm:mpiOptions#value}</arg>
        <arg>${ptp_rm:executablePath#value} ${ptp_rm:progArgs#value}</arg>
      </line>
    </script>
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
    <submit-batch name="submit" directory="${ptp_rm:directory#value}" waitForId="true">
      <arg>${ptp_rm:bindir#value}sbatch ${ptp_rm:managed_file_for_script#value}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>Submitted batch job (\d+)(?:\s.*)?</expression>
            <set field="name"><entry valueGroup="1"/></set>
            <set field="default"><entry valueGroup="1"/></set>
            <set field="value"><entry value="SUBMITTED"/></set>
          </match>
          <match>
            <expression>(\d+)(?:;\S+)?</expression>
            <set field="name"><entry valueGroup="1"/></set>
            <set field="default"><entry valueGroup="1"/></set>
            <set field="value"><entry value="SUBMITTED"/></set>
          </match>
        </target>
      </stdout-parser>
    </submit-batch>
    <get-job-status name="status" ignoreExitStatus="true">
      <arg>${ptp_rm:bindir#value}scontrol show job ${ptp_rm:@jobId#name}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>\s*JobState=PENDING\s+Reason=(JobHeld\w+).*</expression>
            <set field="value"><entry value="USER_ON_HOLD"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>\s*JobState=PENDING\s+Reason=(?:None|(.*?))(?:\s+Dependency=.*)?</expression>
            <set field="value"><entry value="QUEUED_ACTIVE"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>\s*JobState=(?:CONFIGURING|REQUEUED|REQUEUE_FED)\b.*</expression>
            <set field="value"><entry value="QUEUED_ACTIVE"/></set>
          </match>
          <match>
            <expression>\s*JobState=(REQUEUE_HOLD|RESV_DEL_HOLD|SPECIAL_EXIT|SUSPENDED|STOPPED)\b.*</expression>
            <set field="value"><entry value="SYSTEM_ON_HOLD"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>\s*JobState=(?:RUNNING|COMPLETING|STAGE_OUT|SIGNALING|RESIZING)\b.*</expression>
            <set field="value"><entry value="RUNNING"/></set>
          </match>
          <match>
            <expression>\s*JobState=COMPLETED\b.*</expression>
            <set field="value"><entry value="COMPLETED"/></set>
          </match>
          <match>
            <expression>\s*JobState=CANCELLED\b.*</expression>
            <set field="value"><entry value="CANCELED"/></set>
          </match>
          <match>
            <expression>\s*JobState=(TIMEOUT|DEADLINE)\b.*</expression>
            <set field="value"><entry value="TIMED_OUT"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>\s*JobState=FAILED\s+Reason=(?:None|(\S+)).*</expression>
            <set field="value"><entry value="FAILED"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>\s*JobState=(OUT_OF_MEMORY|NODE_FAIL|BOOT_FAIL|PREEMPTED|REVOKED)\b.*</expression>
            <set field="value"><entry value="FAILED"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
        </target>
        <target ref="stdout_remote_path">
          <match>
            <expression>\s*StdOut=(/[^%]*)</expression>
            <set field="value"><entry valueGroup="1"/></set>
          </match>
        </target>
      </stdout-parser>
    </get-job-status>
    <terminate-job name="cancel"><arg>${ptp_rm:bindir#value}scancel ${ptp_rm:@jobId#name}</arg></terminate-job>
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
          <widget type="label"><fixed-text>MPI options:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="mpiOptions">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:mpiOptions#description}</tooltip>
          </widget>
        </composite>
      </dynamic>
    </launch-tab>
  </control-data>
</resource-manager-builder>
