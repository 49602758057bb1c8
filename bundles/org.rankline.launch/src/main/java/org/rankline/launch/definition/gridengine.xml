<?xml version="1.0" encoding="UTF-8"?>
<resource-manager-builder xmlns="http://eclipse.org/ptp/rm" name="Grid Engine">
  <control-data>
    <attribute name="mpiNumberOfProcesses" visible="false"/>
    <attribute name="rankline.launcher" visible="false"><default>mpiexec</default></attribute>
    <attribute name="bindir" visible="false"/>
    <attribute name="queues" visible="false"/>
    <attribute name="stdout_remote_path" visible="false"><default>${ptp_rm:directory#value}/batch-output</default></attribute>
    <attribute name="environments" visible="false"/>
    <attribute name="spreading" visible="false"><default>*</default></attribute>
    <attribute name="chosenEnvironment" visible="false">
      <default>${ptp_rm:spreading#value}</default>
      <link-value-to>pe</link-value-to>
    </attribute>
    <attribute name="queue" type="string"><description>Where the job waits and runs. Empty: the scheduler's default.</description></attribute>
    <attribute name="account" type="string"><description>Who is charged for the job. Empty: your default.</description></attribute>
    <attribute name="walltime" type="string">
      <description>The scheduler stops the job after this time, which must be hours:minutes:seconds, such as 00:30:00.</description>
      <default>00:30:00</default>
      <validator>
        <regex expression="\d+:\d\d:\d\d"/>
        <error-message>must be hours:minutes:seconds, such as 00:30:00</error-message>
      </validator>
    </attribute>
    <attribute name="extraOptions" type="string"><description>More options for qsub. Quotes group words.</description></attribute>
    <attribute name="pe" type="string">
      <description>Decides how slots are spread over hosts. Empty: any, and for a benchmark one that deals them out host by host.</description>
    </attribute>
    <attribute name="mpiOptions" type="string"><description>More options for the MPI launcher. Quotes group words.</description></attribute>
    <script>
      <line><arg>#!/bin/bash</arg></line>
      <line><arg>#$ -N rankline</arg></line>
      <line><arg>#$ -S /bin/bash</arg></line>
      <line><arg>#$ -V</arg></line>
      <line><arg>#$ -j y</arg></line>
      <line><arg>#$ -r n</arg></line>
      <line><arg>#$ -wd ${ptp_rm:directory#value}</arg></line>
      <line><arg>#$ -o ${ptp_rm:stdout_remote_path#value}</arg></line>
      <line><arg>#$ -pe ${ptp_rm:chosenEnvironment#value} ${ptp_rm:mpiNumberOfProcesses#value}</arg></line>
      <line><arg attribute="rankline.hostPattern" isUndefinedIfMatches="">#$ -l hostname=${ptp_rm:rankline.hostPattern#value}</arg></line>
      <line><arg attribute="queue" isUndefinedIfMatches="">#$ -q ${ptp_rm:queue#value}</arg></line>
      <line><arg attribute="account" isUndefinedIfMatches="">#$ -A ${ptp_rm:account#value}</arg></line>
      <line><arg attribute="walltime" isUndefinedIfMatches="">#$ -l h_rt=${ptp_rm:walltime#value}</arg></line>
      <line><arg attribute="extraOptions" isUndefinedIfMatches="">#$ ${ptp_rm:extraOptions#value}</arg></line>
      <line>
        <arg attribute="rankline.placed" isUndefinedIfMatches="false">[ "$NHOSTS" = ${ptp_rm:rankline.hostCount#value} ] || { echo "The parallel environment $PE gave $NHOSTS host(s), not ${ptp_rm:rankline.hostCount#value}. Choose one whose allocation rule fits." &gt;&amp;2; exit 1; }</arg>
      </line>
      <line>
        <arg>${ptp_rm:rankline.launcher#value} -n ${ptp_rm:mpiNumberOfProcesses#value}</arg>
        <arg>${ptp_rm:mpiOptions#value}</arg>
        <arg>${ptp_rm:executablePath#value} ${ptp_rm:progArgs#value}</arg>
      </line>
    </script>
    <start-up-command name="queues">
      <arg>${ptp_rm:bindir#value}qconf -sql</arg>
      <stdout-parser delim="\n">
        <target ref="queues">
          <match>
            <expression>([\w.-]+)</expression>
            <add field="value"><entry valueGroup="1"/></add>
          </match>
        </target>
      </stdout-parser>
    </start-up-command>
    <start-up-command name="environments">
      <arg>sh -c 'for pe in $("$1" -spl); do echo "environment $pe"; "$1" -sp "$pe" | grep -Eq "^allocation_rule +.round_robin" &amp;&amp; "$1" -sp "$pe" | grep -Eq "^control_slaves +TRUE" &amp;&amp; echo "spreading $pe"; done; true' sh ${ptp_rm:bindir#value}qconf</arg>
      <stdout-parser delim="\n">
        <target ref="environments">
          <match>
            <expression>environment (\S+)</expression>
            <add field="value"><entry valueGroup="1"/></add>
          </match>
        </target>
        <target ref="spreading">
          <match>
            <expression>spreading ([\w.-]+)</expression>
            <set field="value"><entry valueGroup="1"/></set>
          </match>
        </target>
      </stdout-parser>
    </start-up-command>
    <submit-batch name="submit" directory="${ptp_rm:directory#value}" waitForId="true">
      <arg>${ptp_rm:bindir#value}qsub ${ptp_rm:managed_file_for_script#value}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>Your job (\d+) .*has been submitted</expression>
            <set field="name"><entry valueGroup="1"/></set>
            <set field="default"><entry valueGroup="1"/></set>
            <set field="value"><entry value="SUBMITTED"/></set>
          </match>
          <match>
            <expression>(\d+)</expression>
            <set field="name"><entry valueGroup="1"/></set>
            <set field="default"><entry valueGroup="1"/></set>
            <set field="value"><entry value="SUBMITTED"/></set>
          </match>
        </target>
      </stdout-parser>
    </submit-batch>
    <get-job-status name="status" ignoreExitStatus="true">
      <!-- The accounts hold every job that ever had this id. Ours started after it was submitted, and before its ranks last changed their marks. -->
      <arg>sh -c 'stamp() { date -r "$RANKLINE_JOB/$1" +%Y%m%d%H%M.%S; }; said=$("$1"qstat -j "$2" 2&gt;&amp;1); code=$?; case $said in *job_number:*) printf "%s\n" "$said" | grep -E "^(sge_o_workdir|cwd|script_file|stdout_path_list):"; "$1"qstat;; *"jobs do not exist"*) echo "$said" &gt;&amp;2; from=$(stamp claim) &amp;&amp; to=$(stamp ranks) &amp;&amp; "$1"qacct -j "$2" -b "$from" -e "$to" | grep -E "^(failed|exit_status) " &amp;&amp; echo "accounts of $RANKLINE_JOB";; *) echo "$said" &gt;&amp;2; exit $code;; esac' sh "${ptp_rm:bindir#value}" ${ptp_rm:@jobId#name}</arg>
      <stdout-parser delim="\n">
        <target ref="@jobId">
          <match>
            <expression>\s*${ptp_rm:@jobId#name}\s+\S+\s+\S+\s+\S+\s+E\w*\s.*</expression>
            <set field="value"><entry value="SYSTEM_ON_HOLD"/></set>
            <set field="description"><entry value="in error state; qstat -j gives the cause"/></set>
          </match>
          <match>
            <expression>\s*${ptp_rm:@jobId#name}\s+\S+\s+\S+\s+\S+\s+\w*[hsST]\w*\s.*</expression>
            <set field="value"><entry value="SYSTEM_ON_HOLD"/></set>
          </match>
          <match>
            <expression>\s*${ptp_rm:@jobId#name}\s+\S+\s+\S+\s+\S+\s+\w*q\w*\s.*</expression>
            <set field="value"><entry value="QUEUED_ACTIVE"/></set>
          </match>
          <match>
            <expression>\s*${ptp_rm:@jobId#name}\s+\S+\s+\S+\s+\S+\s+\w*[rt]\w*\s.*</expression>
            <set field="value"><entry value="RUNNING"/></set>
          </match>
          <match>
            <expression>failed\s+37\s*:?\s*(.*)</expression>
            <set field="default"><entry value="TIMED_OUT"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>failed\s+[1-9]\d*\s*:?\s*(.*)</expression>
            <set field="default"><entry value="FAILED"/></set>
            <set field="description"><entry valueGroup="1"/></set>
          </match>
          <match>
            <expression>exit_status\s+0\s*</expression>
            <set field="value"><entry value="COMPLETED"/></set>
          </match>
          <match>
            <expression>exit_status\s+[1-9].*</expression>
            <set field="value"><entry value="FAILED"/></set>
          </match>
          <test op="EQ">
            <value>#default</value>
            <value>TIMED_OUT</value>
            <set field="value"><entry value="TIMED_OUT"/></set>
          </test>
          <test op="EQ">
            <value>#default</value>
            <value>FAILED</value>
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
          <widget type="label"><fixed-text>Parallel environment:</fixed-text></widget>
          <widget type="combo" style="SWT.BORDER" attribute="pe">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:pe#description}</tooltip>
            <items-from>environments</items-from>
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
