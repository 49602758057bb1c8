<?xml version="1.0" encoding="UTF-8"?>
<resource-manager-builder xmlns="http://eclipse.org/ptp/rm" name="Contributed Launcher">
  <control-data>
    <submit-interactive name="run">
      <arg>mpirun ${ptp_rm:executablePath#value}</arg>
    </submit-interactive>
  </control-data>
</resource-manager-builder>
