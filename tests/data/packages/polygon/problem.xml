<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
  <names><name language="english" value="Sum"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>250</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" group="small" points="10"/>
        <test method="generated" cmd="pair 9 1" group="small" points="10"/>
        <test method="generated" cmd="pair 1000 900" group="wide" points="30"/>
        <test method="generated" cmd="files" from-file="4" group="wide" points="50"/>
      </tests>
      <groups>
        <group name="small" points-policy="each-test"/>
        <group name="wide" points-policy="complete-group">
          <dependencies><dependency group="small"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <files>
    <executables>
      <executable><source path="files/pair.sh"/></executable>
      <executable><source path="files/files.sh"/></executable>
    </executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.sh"/></checker>
    <validators>
      <validator>
        <source path="files/validate.sh"/>
        <testset>
          <input-path-pattern>files/tests/validator-tests/%02d</input-path-pattern>
          <tests><test verdict="invalid" group="small"/></tests>
        </testset>
      </validator>
    </validators>
    <solutions>
      <solution tag="main"><source path="solutions/sum.c" type="c.gcc"/></solution>
      <solution tag="wrong-answer">
        <source path="solutions/two_digits.sh"/>
        <extra-tags><extra-tag group="small" tag="accepted"/></extra-tags>
      </solution>
      <solution tag="time-limit-exceeded-or-accepted"><source path="solutions/shell.sh"/></solution>
      <solution tag="do-not-run"><source path="solutions/draft.sh"/></solution>
    </solutions>
  </assets>
</problem>
