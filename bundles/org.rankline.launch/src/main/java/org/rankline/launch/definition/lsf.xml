<?xml version="1.0" encoding="UTF-8"?>
<resource-manager-builder xmlns="http://eclipse.org/ptp/rm" name="LSF">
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
      <description>The scheduler stops the job after this time, which must be minutes or hours:minutes, such as 00:30.</description>
      <default>00:30</default>
      <validator>
        <regex expression="(\d+:)?\d+"/>
        <error-message>must be minutes or hours:minutes, such as 00:30</error-message>
      </validator>
    </attribute>
    <attribute name="extraOptions" type="string"><description>More options for bsub. Quotes group words.</description></attribute>
    <attribute name="mpiOptions" type="string"><description>More options for the MPI launcher. Quotes group words.</description></attribute>
    <script>
      <line><arg>#!/bin/bash</arg></line>
      <line><arg>#BSUB -J rankline</arg></line>
      <line><arg>#BSUB -o ${ptp_rm:stdout_remote_path#value}</arg></line>
      <line><arg>#BSUB -n ${ptp_rm:mpiNumberOfProcesses#value}</arg></line>
      <line><arg attribute="rankline.layout" isUndefinedIfMatches="site">#BSUB -R "span[ptile=${ptp_rm:rankline.perHost#value}]"</arg></line>
      <line><arg attribute="rankline.hostWords" isUndefinedIfMatches="">#BSUB -m "${ptp_rm:rankline.hostWords#value}"</arg></line>
      <line><arg attribute="queue" isUndefinedIfMatches="">#BSUB -q ${ptp_rm:queue#value}</arg></line>
      <line><arg attribute="account" isUndefinedIfMatches="">#BSUB -P ${ptp_rm:account#value}</arg></line>
      <line><arg attribute="walltime" isUndefinedIfMatches="">#BSUB -W ${ptp_rm:walltime#value}</arg></line>
      <line><arg attribute="extraOptions" isUndefinedIfMatches="">#BSUB ${ptp_rm:extraOptions#value}</arg></line>
      <line><arg>cd ${ptp_rm:directory#value} || exit</arg></line>
      <line>
        <arg>${ptp_rm:rankline.launcher#value} -n ${ptp_rm:mpiNumberOfProcesses#value}</arg>
        <arg>${ptp_rm:mpiOptions#value}</arg>
        <arg>${ptp_rm:executablePath#value} ${ptp_rm:progArgs#value}</arg>
      </line>
    </script>
    <start-up-command name="queues">
      <arg>${ptp_rm:bindir#value}bqueues -w</arg>
      <stdout-parser delim="\n">
        <target ref="queues">
          <match>
            <expression>(\S+)\s+\d+\s+Open:.*</expression>
            <add field="value"><entry valueGroup="1"/></add>
          </match>
        </target>
      </stdout-parser>
    </start-up-command>
    <start-up-command name="hosts" ignoreExitStatus="true">
      <arg>${ptp_rm:bindir#value}bhosts -w</arg>
      <stdout-parser delim="\n">
        <target ref="rankline.knownHosts">
          <match>
            <expression>(\S+)\s+(?:ok|closed_(?:Full|Excl|Busy))\s.*</expression>
            <add field="value"><entry valueGroup="1"/></add>
          </match>
        </target>
      </stdout-parser>
    </start-up-command>
    <submit-batch name="submit" directory="${ptp_rm:directory#value}" waitForId="true">
      <arg>${ptp_rm:bindir#value}bsub ${ptp_rm:managed_file_for_script#value}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>Job &lt;(\d+)&gt; is submitted.*</expression>
            <set field="name"><entry valueGroup="1"/></set>
            <set field="default"><entry valueGroup="1"/></set>
            <set field="value"><entry value="SUBMITTED"/></set>
          </match>
        </target>
      </stdout-parser>
    </submit-batch>
    <get-job-status name="status" ignoreExitStatus="true">
      <arg>sh -c '"$1" -w "$2" &amp;&amp; "$1" -l "$2"' sh ${ptp_rm:bindir#value}bjobs ${ptp_rm:@jobId#name}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>${ptp_rm:@jobId#name}\s+\S+\s+(?:PEND|WAIT|PROV)\s.*</expression>
            <set field="value"><entry value="QUEUED_ACTIVE"/></set>
          </match>
          <match>
            <expression>${ptp_rm:@jobId#name}\s+\S+\s+([PUS]SUSP)\s.*</expression>
            <set field="value"><entry value="SUSPENDED"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>${ptp_rm:@jobId#name}\s+\S+\s+(?:RUN|UNKWN)\s.*</expression>
            <set field="value"><entry value="RUNNING"/></set>
          </match>
          <match>
            <expression>${ptp_rm:@jobId#name}\s+\S+\s+DONE\s.*</expression>
            <set field="value"><entry value="COMPLETED"/></set>
          </match>
          <match>
            <expression>${ptp_rm:@jobId#name}\s+\S+\s+(?:EXIT|ZOMBI)\s.*</expression>
            <set field="value"><entry value="FAILED"/></set>
          </match>
          <match>
            <expression>.*\b(TERM_RUNLIMIT)\b.*</expression>
            <set field="value"><entry value="TIMED_OUT"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>.*\b(TERM_(?:FORCE_)?(?:OWNER|ADMIN))\b.*</expression>
            <set field="value"><entry value="CANCELED"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>.*\b(TERM_[A-Z_]+)\b.*</expression>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression> (\S[^&lt;&gt;]*);</expression>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
        </target>
      </stdout-parser>
    </get-job-status>
    <terminate-job name="cancel"><arg>${ptp_rm:bindir#value}bkill ${ptp_rm:@jobId#name}</arg></terminate-job>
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
          <widget type="label"><fixed-text>Project:</fixed-text></widget>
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
