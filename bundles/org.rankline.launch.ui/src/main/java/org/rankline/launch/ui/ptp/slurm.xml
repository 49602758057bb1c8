<?xml version="1.0" encoding="UTF-8"?>
<!-- For PTP's own engine, which lacks the placement attributes and job states of Rankline's. -->
<resource-manager-builder xmlns="http://eclipse.org/ptp/rm" name="Rankline Slurm Batch">
  <control-data>
    <attribute name="queues" visible="false"/>
    <attribute name="stdout_remote_path" visible="false"><default>${ptp_rm:directory#value}/slurm-${ptp_rm:@jobId#name}.out</default></attribute>
    <attribute name="mpiNumberOfProcesses" type="integer" min="1" max="1000000"><default>2</default></attribute>
    <attribute name="nodes" type="string"/>
    <attribute name="queue" type="string"/>
    <attribute name="account" type="string"/>
    <attribute name="walltime" type="string"><default>00:30:00</default></attribute>
    <attribute name="mpiCommand" type="string"><default>mpiexec</default></attribute>
    <script insertEnvironmentAfter="5">
      <file-staging-location>${ptp_rm:directory#value}</file-staging-location>
      <line><arg>#!/bin/bash</arg></line>
      <line><arg>#SBATCH --ntasks=${ptp_rm:mpiNumberOfProcesses#value}</arg></line>
      <line><arg isUndefinedIfMatches="#SBATCH --nodes=">#SBATCH --nodes=${ptp_rm:nodes#value}</arg></line>
      <line><arg isUndefinedIfMatches="#SBATCH --partition=">#SBATCH --partition=${ptp_rm:queue#value}</arg></line>
      <line><arg isUndefinedIfMatches="#SBATCH --account=">#SBATCH --account=${ptp_rm:account#value}</arg></line>
      <line><arg isUndefinedIfMatches="#SBATCH --time=">#SBATCH --time=${ptp_rm:walltime#value}</arg></line>
      <line>
        <arg>${ptp_rm:mpiCommand#value} -n ${ptp_rm:mpiNumberOfProcesses#value}</arg>
        <arg>${ptp_rm:executablePath#value} ${ptp_rm:progArgs#value}</arg>
      </line>
    </script>
    <start-up-command name="partitions">
      <arg>sinfo --noheader --format=partition=%R</arg>
      <stdout-parser delim="\n">
        <target ref="queues">
          <match>
            <expression>partition=(\S+)\s*</expression>
            <add field="value"><entry valueGroup="1"/></add>
          </match>
        </target>
      </stdout-parser>
    </start-up-command>
    <submit-batch name="submit" directory="${ptp_rm:directory#value}" waitForId="true">
      <arg>sbatch ${ptp_rm:managed_file_for_script#value}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>Submitted batch job (\d+)(?:\s.*)?</expression>
            <set field="name"><entry valueGroup="1"/></set>
            <set field="value"><entry value="SUBMITTED"/></set>
          </match>
        </target>
      </stdout-parser>
    </submit-batch>
    <get-job-status name="status" ignoreExitStatus="true">
      <arg>scontrol show job ${ptp_rm:@jobId#name}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>\s*JobState=(?:PENDING|CONFIGURING|REQUEUE\w*)\b.*</expression>
            <set field="value"><entry value="QUEUED_ACTIVE"/></set>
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
            <expression>\s*JobState=(?:FAILED|TIMEOUT|DEADLINE|OUT_OF_MEMORY|NODE_FAIL|BOOT_FAIL|PREEMPTED)\b.*</expression>
            <set field="value"><entry value="FAILED"/></set>
          </match>
          <match>
            <expression>\s*JobState=.*</expression>
            <set field="value"><entry value="RUNNING"/></set>
          </match>
        </target>
      </stdout-parser>
      <stderr-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>.*Invalid job id.*</expression>
            <set field="value"><entry value="COMPLETED"/></set>
          </match>
        </target>
      </stderr-parser>
    </get-job-status>
    <terminate-job name="cancel" ignoreExitStatus="true"><arg>scancel ${ptp_rm:@jobId#name}</arg></terminate-job>
    <launch-tab>
      <dynamic>
        <title>Resources</title>
        <layout><grid-layout/></layout>
        <composite>
          <layout><grid-layout numColumns="2"/></layout>
          <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
          <widget type="label"><fixed-text>Ranks:</fixed-text></widget>
          <widget type="spinner" style="SWT.BORDER" attribute="mpiNumberOfProcesses">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
          </widget>
          <widget type="label"><fixed-text>Nodes:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="nodes">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
          </widget>
          <widget type="label"><fixed-text>Partition:</fixed-text></widget>
          <widget type="combo" style="SWT.BORDER" attribute="queue">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <items-from>queues</items-from>
          </widget>
          <widget type="label"><fixed-text>Account:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="account">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
          </widget>
          <widget type="label"><fixed-text>Wall time:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="walltime">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
          </widget>
          <widget type="label"><fixed-text>MPI launcher:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="mpiCommand">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
          </widget>
        </composite>
      </dynamic>
    </launch-tab>
  </control-data>
</resource-manager-builder>
