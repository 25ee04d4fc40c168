#!/bin/sh
# usage: install.sh PROGRAM [FOLDER]
# Without a folder, takes the first usual one that is on the path and needs no sudo.
set -eu
program=$1
folder=${2:-}
name=$(basename "$program")

on_path() {
	case ":$PATH:" in *":$1:"* | *":$1/:"*) return 0 ;; esac
	return 1
}

usual_folder() {
	gopath=$(go env GOPATH 2>/dev/null || echo "$HOME/go")
	for usual in "$HOME/.local/bin" "$HOME/bin" "${gopath%%:*}/bin" /usr/local/bin /opt/homebrew/bin; do
		if on_path "$usual" && mkdir -p "$usual" 2>/dev/null && [ -w "$usual" ]; then
			echo "$usual"
			return
		fi
	done
	echo "$HOME/.local/bin"
}

[ -n "$folder" ] || folder=$(go env GOBIN 2>/dev/null || true)
[ -n "$folder" ] || folder=$(usual_folder)
# Some shells leave the tilde in BINDIR=~/bin.
case $folder in \~ | \~/*) folder=$HOME${folder#?} ;; esac
mkdir -p "$folder"
folder=$(CDPATH='' cd "$folder" && pwd)
install -m 755 "$program" "$folder/$name"
echo "Installed $folder/$name"

if ! on_path "$folder"; then
	echo "That folder is not on your path. Run this, and add it to ~/.profile or ~/.zshrc:"
	echo "    export PATH=\"$folder:\$PATH\""
elif ! cmp -s "$(command -v "$name")" "$folder/$name"; then
	echo "$(command -v "$name") comes earlier on your path, and will run instead. Remove it to use this one."
fi
