<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.core.runtime.preferences">
    <initializer class="org.rankline.ui.preferences.Defaults"/>
  </extension>
  <extension point="org.eclipse.ui.preferencePages">
    <page id="org.rankline.ui.preferences" name="Rankline" class="org.rankline.ui.preferences.RanklinePage">
      <keywordReference id="org.rankline.ui.keywords"/>
    </page>
  </extension>
  <extension point="org.eclipse.ui.keywords">
    <keyword id="org.rankline.ui.keywords" label="MPI mpirun mpicc ssh scheduler Slurm PATH trace index cache"/>
  </extension>
  <!-- The build makes manual/ from README.md and docs/; see pom.xml. -->
  <extension point="org.eclipse.help.toc">
    <toc file="manual/toc.xml" primary="true"/>
  </extension>
</plugin>
