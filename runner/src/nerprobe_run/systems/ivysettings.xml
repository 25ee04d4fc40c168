<!-- Where Spark looks for Spark NLP's jars. Its default list also asks a second host. -->
<ivysettings>
  <settings defaultResolver="central"/>
  <resolvers>
    <ibiblio name="central" m2compatible="true"/>
  </resolvers>
</ivysettings>
