<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>steward</groupId>
    <artifactId>steward</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>steward-trials</artifactId>
  <description>Trials of a whole running Steward, from outside. No part of the server's jar.</description>

  <dependencies>
    <dependency>
      <groupId>steward</groupId>
      <artifactId>steward-app</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>steward</groupId>
      <artifactId>steward-testkit</artifactId>
    </dependency>
  </dependencies>
</project>
