<?xml version="1.0" encoding="UTF-8"?>
<resource-manager-builder xmlns="http://eclipse.org/ptp/rm" name="Open MPI">
  <control-data>
    <attribute name="mpiNumberOfProcesses" visible="false"/>
    <attribute name="rankline.launcher" visible="false"><default>mpirun</default></attribute>
    <attribute name="hostfile" type="string">
      <description>A file on the target that lists the hosts. Empty: the hosts of the placement, or this one.</description>
    </attribute>
    <attribute name="extraOptions" type="string">
      <description>More options for mpirun, such as --bind-to core. Quotes group words.</description>
    </attribute>
    <submit-interactive name="run" directory="${ptp_rm:directory#value}" keepOpen="true">
      <arg>${ptp_rm:rankline.launcher#value} -np ${ptp_rm:mpiNumberOfProcesses#value}</arg>
      <arg attribute="rankline.oversubscribe" isUndefinedIfMatches="false">--oversubscribe</arg>
      <arg attribute="rankline.slots" isUndefinedIfMatches="">--host ${ptp_rm:rankline.slots#value}</arg>
      <arg attribute="hostfile" isUndefinedIfMatches="">--hostfile ${ptp_rm:hostfile#value}</arg>
      <arg attribute="rankline.placed" isUndefinedIfMatches="false">--map-by ppr:${ptp_rm:rankline.perHost#value}:node</arg>
      <arg>${ptp_rm:extraOptions#value}</arg>
      <arg>${ptp_rm:executablePath#value} ${ptp_rm:progArgs#value}</arg>
    </submit-interactive>
    <launch-tab>
      <dynamic>
        <title>Resources</title>
        <composite>
          <layout><grid-layout numColumns="2"/></layout>
          <widget type="label"><fixed-text>Host file:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="hostfile">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:hostfile#description}</tooltip>
          </widget>
          <widget type="label"><fixed-text>Extra options:</fixed-text></widget>
          <widget type="text" style="SWT.BORDER" attribute="extraOptions">
            <layout-data><grid-data horizontalAlign="SWT.FILL" grabExcessHorizontal="true"/></layout-data>
            <tooltip>${ptp_rm:extraOptions#description}</tooltip>
          </widget>
        </composite>
      </dynamic>
    </launch-tab>
  </control-data>
</resource-manager-builder>
