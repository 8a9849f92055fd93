<configuration>
  <include resource="org/springframework/boot/logging/logback/defaults.xml"/>
  <include resource="org/springframework/boot/logging/logback/console-appender.xml"/>
  <turboFilter class="steward.app.server.OutageLogFilter"/>
  <root>
    <appender-ref ref="CONSOLE"/>
  </root>
</configuration>
