import { ChevronLeft, ChevronRight } from "lucide-react";
import { getDocument, GlobalWorkerOptions, type PDFDocumentProxy, TextLayer } from "pdfjs-dist/legacy/build/pdf.mjs";
import worker from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import { useEffect, useRef, useState } from "react";
import { address, fetched } from "../api/client";
import { t } from "../language";
import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/States";
import { CONTEXT, lettersOf, locate, type Sought } from "./locating";
import { textBefore, useSelection } from "./selection";

GlobalWorkerOptions.workerSrc = worker;
const FILES = `${location.origin}${import.meta.env.BASE_URL}pdf`;

interface Props {
  version: string;
  page: number;
  sought?: Sought;
  /** For a file with a password, or one that cannot be drawn. */
  onFail: () => void;
  onSelect: (selected: Sought) => void;
}

export default function PdfView({ version, page, sought, onFail, onSelect }: Props) {
  const [pdf, setPdf] = useState<PDFDocumentProxy>();
  const [turned, setTurned] = useState<{ sought?: Sought; to: number }>();
  const shown = turned && turned.sought === sought ? turned.to : page;

  useEffect(() => {
    const stop = new AbortController();
    (async () => {
      const data = await (
        await fetched(address`/v1/versions/${version}/original`, { signal: stop.signal })
      ).arrayBuffer();
      const loading = getDocument({
        data,
        useWasm: false,
        useSystemFonts: false,
        cMapUrl: `${FILES}/cmaps/`,
        standardFontDataUrl: `${FILES}/standard_fonts/`,
        wasmUrl: `${FILES}/wasm/`,
      });
      stop.signal.addEventListener("abort", () => void loading.destroy());
      setPdf(await loading.promise);
    })().catch(() => stop.signal.aborted || onFail());
    return () => stop.abort();
  }, [version, onFail]);

  if (!pdf) return <Loading />;
  const turn = (by: number) => setTurned({ sought, to: shown + by });
  return (
    <>
      <Sheet pdf={pdf} page={shown} sought={shown === page ? sought : undefined} {...{ onFail, onSelect }} />
      <footer className="row centred">
        <Button
          bare
          repeatable
          icon={ChevronLeft}
          label={t("Previous page")}
          isDisabled={shown <= 1}
          onPress={() => turn(-1)}
        />
        <span>{t("Page {page} of {pages}", { page: shown, pages: pdf.numPages })}</span>
        <Button
          bare
          repeatable
          icon={ChevronRight}
          label={t("Next page")}
          isDisabled={shown >= pdf.numPages}
          onPress={() => turn(1)}
        />
      </footer>
    </>
  );
}

function Sheet({ pdf, page, sought, onFail, onSelect }: Omit<Props, "version"> & { pdf: PDFDocumentProxy }) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [isWhole, setWhole] = useState(true);

  useSelection(holder, (range) => {
    if (!holder.current) return;
    const upTo = textBefore(holder.current, range.startContainer, range.startOffset);
    const end = upTo.length + range.toString().length;
    const after = holder.current.textContent.slice(end, end + CONTEXT);
    // Unlike the range, the selection has the line breaks.
    onSelect({ before: upTo.slice(-CONTEXT), quote: String(getSelection()), after });
  });

  useEffect(() => {
    const observer = new ResizeObserver(([it]) => setWidth(Math.floor(it?.contentRect.width ?? 0)));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    let isWanted = true;
    async function draw(box: HTMLElement) {
      const source = await pdf.getPage(page);
      const viewport = source.getViewport({ scale: width / source.getViewport({ scale: 1 }).width });
      const [sheet, canvas, words] = [
        document.createElement("div"),
        document.createElement("canvas"),
        document.createElement("div"),
      ];
      const sharpness = Math.max(2, devicePixelRatio);
      Object.assign(canvas, { width: viewport.width * sharpness, height: viewport.height * sharpness });
      sheet.className = "sheet";
      sheet.style.setProperty("--total-scale-factor", String(viewport.scale * viewport.userUnit));
      words.className = "textLayer";
      sheet.append(canvas, words);
      await source.render({ canvas, viewport, transform: [sharpness, 0, 0, sharpness, 0, 0] }).promise;
      const layer = new TextLayer({ textContentSource: await source.getTextContent(), container: words, viewport });
      await layer.render();
      if (!isWanted) return;
      box.replaceChildren(sheet);
      const texts = layer.textDivs.map((it) => it.textContent);
      const found = sought ? locate(lettersOf(texts), sought) : { spans: [], isWhole: true };
      const origin = sheet.getBoundingClientRect();
      const marks = found.spans.map(({ text, start, end }) => {
        const [range, node] = [new Range(), layer.textDivs[text]?.firstChild as Node];
        range.setStart(node, start);
        range.setEnd(node, end);
        const { left, top, width, height } = range.getBoundingClientRect();
        const mark = document.createElement("mark");
        mark.dataset.words = range.toString();
        Object.assign(mark.style, {
          left: `${left - origin.left}px`,
          top: `${top - origin.top}px`,
          width: `${width}px`,
          height: `${height}px`,
        });
        return mark;
      });
      sheet.append(...marks);
      box.scrollTo({ top: marks[0] ? marks[0].offsetTop - box.clientHeight / 4 : 0 });
      setWhole(found.isWhole);
    }
    if (width && holder.current) draw(holder.current).catch(() => isWanted && onFail());
    return () => {
      isWanted = false;
    };
  }, [pdf, page, sought, width, onFail]);

  return (
    <>
      {!isWhole && (
        <Notice tone="warn">
          {t("Not all of the quotation could be marked on this page. Text shows it exactly.")}
        </Notice>
      )}
      <div
        className="reader-pdf"
        ref={holder}
        tabIndex={0}
        role="document"
        aria-label={t("The PDF's page")}
        data-waiting={t("Drawing the page…")}
      />
    </>
  );
}
