#!/bin/bash
# The manual's recipes for GNU parallel give the profile of one process.  The
# two hosts are folders behind an sshd that this test starts on loopback.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/merge.sh
. "$TOP_SRCDIR/testsuite/lib/merge.sh"
need parallel rsync ssh ssh-keygen /usr/sbin/sshd python3

build_modes app 1
mkdir -p runs bin {one,two}/trace
for n in 1 2 3; do
  must emu_trace a64 app run -- $n
  mv run.etm runs/$n.etm
done
cp app one && cp app two && cp runs/[12].etm one/trace && cp runs/3.etm two/trace
merge expected.gcda --elf=app runs/*.etm

port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0))
print(s.getsockname()[1])')
cat > bin/enter << END
#!/bin/sh
cd "\$1" && HOME=\$1 PATH='$PATH' exec sh -c "\$SSH_ORIGINAL_COMMAND"
END
printf '#!/bin/sh\nexec %s -F %s "$@"\n' "$(command -v ssh)" "$PWD/ssh_config" > bin/ssh
chmod +x bin/*
must ssh-keygen -q -t ed25519 -N '' -f host-key
for host in one two; do
  must ssh-keygen -q -t ed25519 -N '' -f $host.key
  echo "command=\"$PWD/bin/enter $PWD/$host\" $(cat $host.key.pub)" >> authorized_keys
  printf '%s\n' "Host $host" "IdentityFile $PWD/$host.key" >> ssh_config
  echo $host >> hosts.txt
done
echo "[127.0.0.1]:$port $(cat host-key.pub)" > known_hosts
printf '%s\n' 'Host *' 'HostName 127.0.0.1' "Port $port" 'BatchMode yes' 'IdentitiesOnly yes' \
  "UserKnownHostsFile $PWD/known_hosts" 'KexAlgorithms curve25519-sha256' \
  'ConnectionAttempts 30' >> ssh_config
printf '%s\n' "ListenAddress 127.0.0.1:$port" "HostKey $PWD/host-key" 'PidFile none' \
  "AuthorizedKeysFile $PWD/authorized_keys" 'AuthenticationMethods publickey' 'StrictModes no' \
  > sshd_config
# Run by root, sshd needs the empty folder that its service would make.
[ "$(id -u)" != 0 ] || mkdir -p /run/sshd
/usr/sbin/sshd -D -e -f "$PWD/sshd_config" 2> sshd.log &
trap 'kill $!' EXIT

# recipe N: run the Nth block of commands under "Several hosts".
recipe() {
  rm -f runs/*.gcda part*.gcda host*.gcda all.gcda
  sed -n '/^## Several hosts/,$p' "$TOP_SRCDIR/doc/merging.md" \
    | awk -v n="$1" '/^```/ { fences++; next } fences == 2 * n - 1' > recipe.sh
  must env PATH="$PWD/bin:$PATH" PARALLEL_HOME="$PWD/bin" bash -e recipe.sh < /dev/null
}

recipe 1
check_same "jobs on one host" expected.gcda all.gcda
recipe 2
check_same "hosts that have their own captures" expected.gcda all.gcda
rm -r {one,two}/*
recipe 3
check_same "captures that are sent out" expected.gcda all.gcda
check "the jobs went through sshd" grep -q 'Accepted publickey' sshd.log
