<?xml version="1.0" encoding="UTF-8"?>
<resource-manager-builder xmlns="http://eclipse.org/ptp/rm" name="PBS">
  <control-data>
    <attribute name="mpiNumberOfProcesses" visible="false"/>
    <attribute name="rankline.launcher" visible="false"><default>mpiexec</default></attribute>
    <attribute name="bindir" visible="false"/>
    <attribute name="queues" visible="false"/>
    <attribute name="stdout_remote_path" visible="false"><default>${ptp_rm:directory#value}/batch-output</default></attribute>
    <attribute name="rankline.knownHosts" visible="false"/>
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
      <description>The scheduler stops the job after this time, which must be hours:minutes:seconds, such as 00:30:00.</description>
      <default>00:30:00</default>
      <validator>
        <regex expression="\d+:\d\d:\d\d"/>
        <error-message>must be hours:minutes:seconds, such as 00:30:00</error-message>
      </validator>
    </attribute>
    <attribute name="extraOptions" type="string"><description>More options for qsub. Quotes group words.</description></attribute>
    <attribute name="mpiOptions" type="string"><description>More options for the MPI launcher. Quotes group words.</description></attribute>
    <script>
      <line><arg>#!/bin/bash</arg></line>
      <line><arg>#PBS -N rankline</arg></line>
      <line><arg>#PBS -j oe</arg></line>
      <line><arg>#PBS -r n</arg></line>
      <line><arg>#PBS -V</arg></line>
      <line><arg>#PBS -o ${ptp_rm:stdout_remote_path#value}</arg></line>
      <line><arg>#PBS -l select=${ptp_rm:rankline.chunks#value}</arg></line>
      <line><arg attribute="rankline.layout" isUndefinedIfMatches="site">#PBS -l place=scatter</arg></line>
      <line><arg attribute="queue" isUndefinedIfMatches="">#PBS -q ${ptp_rm:queue#value}</arg></line>
      <line><arg attribute="account" isUndefinedIfMatches="">#PBS -A ${ptp_rm:account#value}</arg></line>
      <line><arg attribute="walltime" isUndefinedIfMatches="">#PBS -l walltime=${ptp_rm:walltime#value}</arg></line>
      <line><arg attribute="extraOptions" isUndefinedIfMatches="">#PBS ${ptp_rm:extraOptions#value}</arg></line>
      <line><arg>cd ${ptp_rm:directory#value} || exit</arg></line>
      <line>
        <arg>${ptp_rm:rankline.launcher#value} -n ${ptp_rm:mpiNumberOfProcesses#value}</arg>
        <arg>${ptp_rm:mpiOptions#value}</arg>
        <arg>${ptp_rm:executablePath#value} ${ptp_rm:progArgs#value}</arg>
      </line>
    </script>
    <start-up-command name="queues">
      <arg>${ptp_rm:bindir#value}qstat -Q -f</arg>
      <stdout-parser delim="\n">
        <target ref="queues">
          <match>
            <expression>Queue: (\S+)\s*</expression>
            <add field="value"><entry valueGroup="1"/></add>
          </match>
        </target>
      </stdout-parser>
    </start-up-command>
    <start-up-command name="hosts" ignoreExitStatus="true">
      <arg>${ptp_rm:bindir#value}pbsnodes -a</arg>
      <stdout-parser delim="\n">
        <target ref="rankline.knownHosts">
          <match>
            <expression>\s+Mom = (\S+)\s*</expression>
            <add field="value"><entry valueGroup="1"/></add>
          </match>
        </target>
      </stdout-parser>
    </start-up-command>
    <submit-batch name="submit" directory="${ptp_rm:directory#value}" waitForId="true">
      <arg>${ptp_rm:bindir#value}qsub ${ptp_rm:managed_file_for_script#value}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>((\d+)(?:\.[A-Za-z][\w.-]*)?)\s*</expression>
            <set field="name"><entry valueGroup="1"/></set>
            <set field="default"><entry valueGroup="2"/></set>
            <set field="value"><entry value="SUBMITTED"/></set>
          </match>
        </target>
      </stdout-parser>
    </submit-batch>
    <get-job-status name="status" ignoreExitStatus="true">
      <arg>sh -c '"$1" -f "$2" || "$1" -x -f "$2"' sh ${ptp_rm:bindir#value}qstat ${ptp_rm:@jobId#name}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>\s*job_state = [QWTM]</expression>
            <set field="value"><entry value="QUEUED_ACTIVE"/></set>
          </match>
          <match>
            <expression>\s*job_state = [HSU]</expression>
            <set field="value"><entry value="SYSTEM_ON_HOLD"/></set>
          </match>
          <match>
            <expression>\s*job_state = [REB]</expression>
            <set field="value"><entry value="RUNNING"/></set>
          </match>
          <match>
            <expression>\s*job_state = [CFX]</expression>
            <set field="value"><entry value="COMPLETED"/></set>
          </match>
          <match>
            <expression>\s*comment = (.*)</expression>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <!-- PBS Pro writes Exit_status and Torque exit_status, and their codes differ. -->
          <match>
            <expression>\s*(?:Exit_status = -2[89]|exit_status = -1[12])</expression>
            <set field="default"><entry value="TIMED_OUT"/></set>
          </match>
          <match>
            <expression>\s*Exit_status = -11</expression>
            <set field="default"><entry value="FAILED"/></set>
            <set field="description"><entry value="PBS stopped it to run it again"/></set>
          </match>
          <match>
            <expression>\s*Exit_status = -(?:14|20)</expression>
            <set field="default"><entry value="FAILED"/></set>
            <set field="description"><entry value="PBS lost one of its nodes"/></set>
          </match>
          <match>
            <expression>\s*[Ee]xit_status = 271</expression>
            <set field="default"><entry value="CANCELED"/></set>
          </match>
          <match>
            <expression>\s*[Ee]xit_status = -?[1-9]\d*</expression>
            <set field="default"><entry value="FAILED"/></set>
          </match>
          <test op="AND">
            <test op="EQ">
              <value>#value</value>
              <value>COMPLETED</value>
            </test>
            <test op="EQ">
              <value>#default</value>
              <value>TIMED_OUT</value>
            </test>
            <set field="value"><entry value="TIMED_OUT"/></set>
          </test>
          <test op="AND">
            <test op="EQ">
              <value>#value</value>
              <value>COMPLETED</value>
            </test>
            <test op="EQ">
              <value>#default</value>
              <value>CANCELED</value>
            </test>
            <set field="value"><entry value="CANCELED"/></set>
          </test>
          <test op="AND">
            <test op="EQ">
              <value>#value</value>
              <value>COMPLETED</value>
            </test>
            <test op="EQ">
              <value>#default</value>
              <value>FAILED</value>
            </test>
            <set field="value"><entry value="FAILED"/></set>
          </test>
        </target>
      </stdout-parser>
    </get-job-status>
    <terminate-job name="cancel"><arg>${ptp_rm:bindir#value}qdel ${ptp_rm:@jobId#name}</arg></terminate-job>
    <launch-tab>
      <dynamic>
        <title>Resources</title>
        <composite>
          <layout><grid-layout numColumns="2"/></layout>
          <widget type="label"><fixed-text>Queue:</fixed-text></widget>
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
