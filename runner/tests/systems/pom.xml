<!-- The jars on which the tests run Spark NLP, through the runner's "jars" setting. Spark NLP's own build of
     TensorFlow is missing from some mirrors, so the release that it was built from stands in for it. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>nerprobe</groupId>
  <artifactId>sparknlp-jars</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>com.johnsnowlabs.nlp</groupId>
      <artifactId>spark-nlp_2.12</artifactId>
      <version>5.5.3</version>
      <exclusions>
        <exclusion>
          <groupId>com.johnsnowlabs.nlp</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.tensorflow</groupId>
      <artifactId>tensorflow-core-platform</artifactId>
      <version>0.4.2</version>
    </dependency>
  </dependencies>
</project>
