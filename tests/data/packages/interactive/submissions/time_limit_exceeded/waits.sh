#!/bin/sh
read n
read more
