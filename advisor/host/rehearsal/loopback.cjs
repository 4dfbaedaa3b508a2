// Preloaded into a rehearsal and its Node children: whatever listens, listens on a free port of loopback.
// The port that a plugin asks for may be held by the running DSH, or be wanted by it in a moment.
const net = require('node:net')
const dgram = require('node:dgram')

const isPath = (value) => typeof value === 'string' && Number.isNaN(Number(value))
const callbacks = (args) => args.filter((each) => typeof each === 'function')

const { listen } = net.Server.prototype
net.Server.prototype.listen = function (...args) {
  if (isPath(args[0]) || args[0]?.path) return listen.apply(this, args)
  return listen.call(this, { port: 0, host: '127.0.0.1' }, ...callbacks(args))
}

const { bind } = dgram.Socket.prototype
dgram.Socket.prototype.bind = function (...args) {
  return bind.call(this, { port: 0, address: this.type === 'udp6' ? '::1' : '127.0.0.1' }, ...callbacks(args))
}
