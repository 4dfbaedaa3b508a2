// Preloaded into a rehearsal and its Node children: whatever listens, listens on a free port of loopback.
// The port that a plugin asks for may be held by the running DSH, or be wanted by it in a moment.
const dgram = require('node:dgram')
const { existsSync, readFileSync, writeFileSync } = require('node:fs')
const net = require('node:net')
const { join } = require('node:path')

const HOST = '127.0.0.1'
const THIS_MACHINE = /^(localhost|127\.[\d.]+|0\.0\.0\.0|::1?)$/
const folder = process.env.ADVISOR_PORTS // a file for each port that was moved, since a child may be the listener
const noteOf = (port) => join(folder, `port-${Number(port)}`)

// Node keeps this method for wrapping. Unlike listen() with a host, it leaves address() ready when it would be.
const { _listen2 } = net.Server.prototype
net.Server.prototype._listen2 = function (address, port, type, backlog, fd, flags) {
  if (port === -1 || typeof fd === 'number') return _listen2.call(this, address, port, type, backlog, fd, flags)
  _listen2.call(this, HOST, 0, 4, backlog)
  if (port && folder && this.address()) writeFileSync(noteOf(port), String(this.address().port))
}

// A plugin that calls its own server finds it where it went.
const { connect } = net.Socket.prototype
net.Socket.prototype.connect = function (...args) {
  const normalized = Array.isArray(args[0]) ? args[0] : net._normalizeArgs(args)
  const { port, host, path } = normalized[0]
  if (folder && !path && THIS_MACHINE.test(host || HOST) && existsSync(noteOf(port))) {
    normalized[0] = { ...normalized[0], host: HOST, port: Number(readFileSync(noteOf(port), 'utf8')) }
  }
  return connect.call(this, normalized)
}

const { bind } = dgram.Socket.prototype
dgram.Socket.prototype.bind = function (...args) {
  const callbacks = args.filter((each) => typeof each === 'function')
  return bind.call(this, { port: 0, address: this.type === 'udp6' ? '::1' : HOST }, ...callbacks)
}
