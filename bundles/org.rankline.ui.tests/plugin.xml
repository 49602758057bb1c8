<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.rankline.launch.ui.definitions">
    <definition id="org.rankline.ui.tests.site" file="org/rankline/ui/tests/site.xml"/>
  </extension>
</plugin>
