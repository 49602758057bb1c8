<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<!-- Takes PTP's ids, so this bundle must never be in a feature. -->
<plugin>
  <extension-point id="org.eclipse.ptp.rm.jaxb.core.JAXBResourceManagerConfigurations" name="PTP Definitions"/>
  <extension point="org.eclipse.debug.core.launchConfigurationTypes">
    <launchConfigurationType id="org.eclipse.ptp.launch.parallelLaunch" name="Parallel Application"
        modes="run" public="false" delegate="org.rankline.ptp.tests.StandInDelegate"/>
  </extension>
</plugin>
