# Builds and tests every change. A tag from releng/release also publishes the update site, on
# GitHub Pages, and the archives, as a release.
name: Build

on:
  push:
    branches: [main]
    tags: ['v[0-9]+.[0-9]+.[0-9]+']
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: debian:12
      options: --init --shm-size=1g
    env:
      LANG: C.UTF-8
    steps:
      - name: Install Java and Maven
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git maven openjdk-17-jdk procps
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag names the version
        if: github.ref_type == 'tag'
        run: grep -qxF "  <version>${GITHUB_REF_NAME#v}-SNAPSHOT</version>" pom.xml
      - uses: actions/cache@v4
        with:
          path: /root/.m2/repository
          key: maven-${{ hashFiles('pom.xml', 'targetplatform/*.target') }}
          restore-keys: maven-
      # With CI set, the tests insist on the test cluster, which needs a privileged container.
      - name: Build and test
        run: env -u CI releng/test
      - name: Package
        run: releng/package
      - name: Run the archives
        run: releng/check-archives
      - name: Install a JDK for the newest Eclipse
        uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - name: Install into the oldest and the newest Eclipse
        run: releng/check-eclipses
      - name: Collect the archives
        run: |
          mkdir .build/archives
          cp releng/org.rankline.products/target/rankline-* .build/archives
          cp releng/org.rankline.site/target/*.zip .build/archives/rankline-update-site.zip
          cd .build/archives
          sha256sum -- * >../SHA256SUMS
          mv ../SHA256SUMS .
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: .build/archives
          include-hidden-files: true
          if-no-files-found: error
          retention-days: 7
      - if: github.ref_type == 'tag'
        uses: actions/upload-pages-artifact@v3
        with:
          path: releng/org.rankline.site/target/repository

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    concurrency: publish
    permissions:
      contents: write
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.site.outputs.page_url }}
    steps:
      - name: Publish the update site
        id: site
        uses: actions/deploy-pages@v4
      - uses: actions/download-artifact@v4
        with:
          name: archives
          path: archives
      - name: Publish the archives
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          SITE: ${{ steps.site.outputs.page_url }}
        run: >-
          gh release create "$GITHUB_REF_NAME" archives/* --verify-tag
          --title "Rankline ${GITHUB_REF_NAME#v}" --notes "Update site: $SITE"
