# From the repository's root:
#   docker build -f k8s/Dockerfile --target cpu -t jurat:0.1.0 .
#   docker build -f k8s/Dockerfile --target gpu -t jurat-gpu:0.1.0 .
FROM python:3.11-slim-bookworm AS wheel
WORKDIR /source
COPY . .
RUN pip wheel --no-deps --wheel-dir /wheel .

FROM python:3.11-slim-bookworm AS base
# KubeRay's probes call wget. OCR needs libgl1 and libglib.
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap libgl1 libglib2.0-0 libreoffice-impress libreoffice-writer wget \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --uid 1000 jurat \
 && install -d -o jurat /var/lib/jurat /var/cache/jurat \
 && echo 'provider: {type: local}' > /home/jurat/ray_bootstrap_config.yaml
COPY --from=wheel /wheel /wheel
COPY requirements.lock /wheel/
ENV JURAT_DATA=/var/lib/jurat JURAT_CACHE=/var/cache/jurat HF_HOME=/var/cache/jurat/huggingface RAY_USAGE_STATS_ENABLED=0
WORKDIR /home/jurat

FROM base AS cpu
# Point this at an index of torch's CPU builds for a much smaller image.
ARG PIP_EXTRA_INDEX_URL
RUN pip install --no-cache-dir --constraint /wheel/requirements.lock /wheel/*.whl
USER 1000
RUN jurat prepare

FROM base AS gpu
# PyPI's torch brings CUDA with it. vLLM's pins contradict Jurat's, so it runs from Ray's own image: see gpu/.
RUN pip install --no-cache-dir --constraint /wheel/requirements.lock /wheel/*.whl
# GKE mounts the driver in that folder, and leaves it to the image to look there.
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility LD_LIBRARY_PATH=/usr/local/nvidia/lib64
USER 1000
RUN jurat prepare
