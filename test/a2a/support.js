import { randomUUID } from 'node:crypto';
import { SendMessageRequest, TaskState } from '@a2a-js/sdk';
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client';

/** The official client, for the agent whose card is under `url`. */
export function connectA2a(url, { key }) {
  const credential = key && { authorization: `Bearer ${key}` };
  const fetchImpl = (address, init) => fetch(address, { ...init, headers: { ...init?.headers, ...credential } });
  const cardResolver = new DefaultAgentCardResolver({ fetchImpl });
  const transports = [new JsonRpcTransportFactory({ fetchImpl })];
  return new ClientFactory({ transports, cardResolver }).createFromUrl(url);
}

export const messageOf = (part, fields, configuration) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [part], ...fields },
    configuration,
  });
export const calling = (skill, input, ...more) => messageOf({ data: { skill, input } }, ...more);
export const stateOf = ({ status }) => TaskState[status.state].replace('TASK_STATE_', '');
export const valueOf = ({ parts }) => parts[0].content.value;
