<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.rankline.launch.ui.definitions">
    <definition id="org.rankline.ui.tests.site" file="org/rankline/ui/tests/site.xml"/>
  </extension>
  <extension point="org.rankline.trace.ui.formats">
    <format class="org.rankline.ui.tests.ToyFormat"/>
  </extension>
  <extension point="org.eclipse.core.contenttype.contentTypes">
    <file-association content-type="org.rankline.trace.ui.trace" file-extensions="txt"/>
  </extension>
</plugin>
