#!/bin/sh
# Installed as /usr/local/bin/woundtable: the commands, on the service's campaign.
export WOUNDTABLE_DATA="${WOUNDTABLE_DATA:-/var/lib/woundtable}"
# Whoever writes to the campaign, the service must be able to write after them.
umask 002
exec /opt/woundtable/env/bin/woundtable "$@"
