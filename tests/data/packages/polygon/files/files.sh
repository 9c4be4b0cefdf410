#!/bin/sh
echo 20 30 >4
