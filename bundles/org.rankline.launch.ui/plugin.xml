<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension-point id="definitions" name="Resource Manager Definitions" schema="schema/definitions.exsd"/>
  <extension-point id="recorder" name="Run Recorder" schema="schema/recorder.exsd"/>
  <extension-point id="resumptions" name="Job Resumptions" schema="schema/resumptions.exsd"/>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.rankline.launch.ui.Startup"/>
  </extension>
  <extension point="org.eclipse.debug.ui.consoleColorProviders">
    <consoleColorProvider id="org.rankline.launch.ui.console" processType="org.rankline.job"
        class="org.rankline.launch.ui.console.JobConsole"/>
  </extension>
  <!-- Without PTP there is no such point, and this has no effect. -->
  <extension point="org.eclipse.ptp.rm.jaxb.core.JAXBResourceManagerConfigurations">
    <JAXBResourceManagerConfiguration name="Rankline Slurm Batch"
        configurationFile="org/rankline/launch/ui/ptp/slurm.xml"/>
  </extension>
</plugin>
