import {
  Background,
  Controls,
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeChange,
  type NodeProps,
  Position,
  ReactFlow,
  useNodesInitialized,
  useReactFlow,
} from "@xyflow/react";
import { CircleHelp } from "lucide-react";
import { useEffect, useState } from "react";
import "../../styles/canvas.css";
import { State } from "../../ui/Badge";
import { toneOf } from "../../ui/words";
import { connected, type Graph, type GraphNode, removed, withNode } from "./graph";
import { KINDS } from "./kinds";

type Drawn = Node<{ node: GraphNode; status?: string; fault?: string }>;

function Box({ data: { node, status, fault }, isConnectable }: NodeProps<Drawn>) {
  const kind = KINDS[node.kind];
  const Icon = kind?.icon ?? CircleHelp;
  const gist = [node.description, ...(kind?.main ?? []).map((it) => node[it])].find(
    (it) => it && typeof it === "string",
  );
  return (
    <div className={`node ${fault ? "bad" : status ? `${toneOf(status)} ${status}` : ""}`}>
      <Handle type="target" position={Position.Top} isConnectable={isConnectable} />
      <div className="row nowrap">
        <Icon />
        <strong className="clipped grow">{node.id}</strong>
        <State of={status} />
      </div>
      <small className="clipped">{[kind?.label ?? node.kind, gist].filter(Boolean).join(" · ")}</small>
      {fault && <p className="fault">{fault}</p>}
      <Handle type="source" position={Position.Bottom} isConnectable={isConnectable} />
    </div>
  );
}

const TYPES = { box: Box };
const FIT = { maxZoom: 1, padding: 0.2 };

function Fitted({ count }: { count: number }) {
  const { fitView } = useReactFlow();
  const isMeasured = useNodesInitialized();
  useEffect(() => {
    if (isMeasured) void fitView(FIT);
  }, [count, isMeasured, fitView]);
  return null;
}

interface Props {
  graph: Graph;
  change?: (how: (graph: Graph) => Graph) => void;
  chosen?: string;
  choose: (id?: string) => void;
  statusOf: (id: string) => string | undefined;
  faultOf: (node: GraphNode) => string | undefined;
}

export function Canvas({ graph, change, chosen, choose, statusOf, faultOf }: Props) {
  const [sizes, setSizes] = useState(new Map<string, { width: number; height: number }>());
  const [chosenEdge, chooseEdge] = useState<string>();
  const nodes = (graph.nodes ?? []).map((node): Drawn => ({
    id: node.id,
    type: "box",
    position: { x: node.at?.[0] ?? 0, y: node.at?.[1] ?? 0 },
    measured: sizes.get(node.id),
    selected: node.id === chosen,
    ariaLabel: node.id,
    data: { node, status: statusOf(node.id), fault: faultOf(node) },
  }));
  const idOf = (edge: object) => JSON.stringify(edge);
  const edges = (graph.edges ?? []).map((it): Edge => ({
    id: idOf(it),
    source: it.from,
    target: it.to,
    label: it.when,
    selected: idOf(it) === chosenEdge,
    animated: statusOf(it.from) === "ACCEPTED" && ["RUNNING", "WAITING"].includes(statusOf(it.to) ?? ""),
    markerEnd: { type: MarkerType.ArrowClosed },
  }));

  function onNodesChange(changes: Iterable<NodeChange<Drawn>>) {
    for (const it of changes) {
      if (it.type === "dimensions" && it.dimensions) {
        const size = it.dimensions;
        setSizes((were) => new Map(were).set(it.id, size));
      } else if (it.type === "position" && it.position) {
        const { x, y } = it.position;
        change?.((was) => withNode(was, it.id, (node) => ({ ...node, at: [Math.round(x), Math.round(y)] })));
      } else if (it.type === "remove") {
        change?.((was) => removed(was, it.id));
      } else if (it.type === "select" && it.selected) {
        chooseEdge(undefined);
        choose(it.id);
      }
    }
  }

  return (
    <div className="canvas">
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={TYPES}
        minZoom={0.1}
        snapToGrid
        snapGrid={[8, 8]}
        nodesDraggable={!!change}
        nodesConnectable={!!change}
        deleteKeyCode={["Backspace", "Delete"]}
        multiSelectionKeyCode={null}
        selectionKeyCode={null}
        onNodesChange={onNodesChange}
        onEdgesDelete={(gone) =>
          change?.((was) => ({ ...was, edges: was.edges?.filter((it) => !gone.some(({ id }) => id === idOf(it))) }))
        }
        onConnect={({ source, target }) => change?.((was) => connected(was, source, target))}
        onEdgeClick={(_, { id }) => {
          choose(undefined);
          chooseEdge(id);
        }}
        onPaneClick={() => {
          choose(undefined);
          chooseEdge(undefined);
        }}
      >
        <Background />
        <Controls showInteractive={false} fitViewOptions={FIT} />
        <Fitted count={nodes.length} />
      </ReactFlow>
    </div>
  );
}
