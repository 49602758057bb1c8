<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.debug.core.launchConfigurationTypes">
    <launchConfigurationType id="org.rankline.trace.recorder.ui.trace" name="MPI Trace" modes="run,profile"
        delegate="org.rankline.trace.recorder.ui.TraceDelegate"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTypeImages">
    <launchConfigurationTypeImage id="org.rankline.trace.recorder.ui.image"
        configTypeID="org.rankline.trace.recorder.ui.trace" icon="icons/record.png"/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchConfigurationTabGroups">
    <launchConfigurationTabGroup id="org.rankline.trace.recorder.ui.tabs"
        type="org.rankline.trace.recorder.ui.trace" class="org.rankline.trace.recorder.ui.TraceTabGroup"
        description="Run an MPI program, on this machine or a cluster, and open its trace."/>
  </extension>
  <extension point="org.eclipse.debug.ui.launchShortcuts">
    <shortcut id="org.rankline.trace.recorder.ui.shortcut" label="MPI Trace" modes="run,profile"
        icon="icons/record.png" class="org.rankline.trace.recorder.ui.TraceShortcut"
        description="Runs the program under MPI and opens its trace">
      <configurationType id="org.rankline.trace.recorder.ui.trace"/>
      <!-- The name comes first, so that the menu of most files loads none of our code. -->
      <contextualLaunch>
        <enablement>
          <not><systemTest property="osgi.os" value="win32"/></not>
          <with variable="selection">
            <count value="1"/>
            <iterate>
              <adapt type="org.eclipse.core.resources.IResource">
                <instanceof value="org.eclipse.core.resources.IFile"/>
                <or>
                  <not><test property="org.eclipse.core.resources.name" value="*.*"/></not>
                  <test property="org.eclipse.core.resources.name" value="*.py"/>
                  <test property="org.eclipse.core.resources.name" value="*.out"/>
                  <test property="org.eclipse.core.resources.name" value="*.exe"/>
                  <test property="org.eclipse.core.resources.name" value="*.ex"/>
                  <test property="org.eclipse.core.resources.name" value="*.x"/>
                  <test property="org.eclipse.core.resources.name" value="*.bin"/>
                  <test property="org.eclipse.core.resources.name" value="*.mpi"/>
                </or>
                <not><test property="org.eclipse.core.resources.name" value="?akefile"/></not>
                <test property="org.rankline.trace.recorder.ui.isProgram" forcePluginActivation="true"/>
              </adapt>
            </iterate>
          </with>
        </enablement>
      </contextualLaunch>
    </shortcut>
  </extension>
  <extension point="org.eclipse.core.expressions.propertyTesters">
    <propertyTester id="org.rankline.trace.recorder.ui.programTester" namespace="org.rankline.trace.recorder.ui"
        properties="isProgram" type="org.eclipse.core.resources.IFile"
        class="org.rankline.trace.recorder.ui.ProgramTester"/>
  </extension>
  <!-- Run As and Profile As appear only on what is declared launchable. No factory is ever asked. -->
  <extension point="org.eclipse.core.runtime.adapters">
    <factory adaptableType="org.eclipse.core.resources.IFile" class="">
      <adapter type="org.eclipse.debug.ui.actions.ILaunchable"/>
    </factory>
  </extension>
  <extension point="org.rankline.launch.ui.recorder">
    <recorder class="org.rankline.trace.recorder.ui.OtherRuns"/>
  </extension>
  <extension point="org.rankline.launch.ui.resumptions">
    <resumption class="org.rankline.trace.recorder.ui.PendingRecordings"/>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <command id="org.rankline.trace.recorder.ui.openRemote" name="Open Remote Trace"
        description="Fetch a trace over ssh and open it" categoryId="org.rankline.trace.ui.commands"
        defaultHandler="org.rankline.trace.recorder.ui.OpenRemoteHandler"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:file?after=org.rankline.trace.ui.openTrace">
      <command commandId="org.rankline.trace.recorder.ui.openRemote" label="Open Remote Trace..." mnemonic="m"/>
    </menuContribution>
  </extension>
</plugin>
